// The front end of `Address` in dashboard.py. It keeps the page's address and tabs in step with it.

// Not `initialize`, which can run before the box around this widget is there to hear of a new tab.
// Until this runs, the tabs are plain links.
function render({ model }) {
  const life = new AbortController();
  const { signal } = life;
  const tabs = [...document.querySelectorAll(".site-tabs a[data-tab]")];

  function show(remember) {
    // A link that was refused is dropped, so that a reload keeps the tab and does not complain.
    const query = new URLSearchParams(model.get("usable") ? location.search : "");
    const tab = model.get("tab");
    if (tab === "play" && !query.has("puzzle") && query.get("deal") !== "today") query.delete("tab");
    else query.set("tab", tab);
    if (model.get("resume")) query.set("resume", "yes");
    const search = `${query}`.replaceAll("%2C", ",");
    history[remember]({ tab }, "", location.pathname + (search && `?${search}`));
    for (const link of tabs) link.ariaCurrent = link.dataset.tab === tab ? "page" : null;
  }

  function goTo(tab, remember) {
    const moved = tab !== model.get("tab");
    model.set("tab", tab);
    model.save_changes();
    show(moved ? remember : "replaceState");
  }

  function follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Following the link itself would start another kernel.
    event.preventDefault();
    goTo(event.currentTarget.dataset.tab, "pushState");
  }

  if (!tabs.length) return;
  for (const link of tabs) link.addEventListener("click", follow, { signal });
  addEventListener("popstate", ({ state }) => state?.tab && goTo(state.tab, "replaceState"), { signal });
  model.on("change:resume", () => show("replaceState"));
  show("replaceState");
  return () => life.abort();
}

export default { render };
