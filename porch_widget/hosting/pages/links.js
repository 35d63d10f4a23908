// Carries the query of a class's link from page to page, so that Lessons and then Play leads back
// to the link's game, with the link's help.

function carryQuery({ target }) {
  const link = target.closest?.("a[href]");
  if (!link || link.getAttribute("href").startsWith("#")) return;
  const lessons = new URL(`${document.body.dataset.porchHome}lessons/`, location).href;
  if (!link.dataset.tab && !link.href.startsWith(lessons)) return;
  const query = new URLSearchParams(location.search);
  query.delete("moved_on");
  if (link.dataset.tab) query.set("tab", link.dataset.tab);
  else query.delete("tab");
  link.search = `${query}`.replaceAll("%2C", ",");
}

for (const event of ["click", "auxclick", "contextmenu"]) addEventListener(event, carryQuery, true);
