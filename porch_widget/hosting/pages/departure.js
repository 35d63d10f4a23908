// Marks the page `data-departing` while the browser waits for the next one, which a reload would
// cancel. Voila ends the kernel as that wait begins, so retry.js and resume.js would see a failure.
// The page has this written into it, for the sake of retry.js.
{
  const mark = (departing) => document.documentElement.toggleAttribute("data-departing", departing);

  /** No event says that the next page will never come, so a return to this one has to. */
  function noticeReturn({ target, altKey, ctrlKey, metaKey }) {
    const leavesAgain = altKey || ctrlKey || metaKey || target.closest?.("a[href]");
    if (!leavesAgain) mark(false);
  }

  addEventListener("beforeunload", () => mark(true));
  for (const event of ["pointerdown", "keydown", "pageshow"]) {
    addEventListener(event, noticeReturn, { capture: true, passive: true });
  }
}
