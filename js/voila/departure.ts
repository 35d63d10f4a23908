/**
 * Marks the page `data-departing` while the browser waits for the next one, which a reload would
 * cancel. Voila ends the kernel as that wait begins, so retry.ts and resume.ts would see a failure.
 */

const mark = (departing: boolean) =>
  document.documentElement.toggleAttribute("data-departing", departing);

/** No event says that the next page will never come, so a return to this one has to. */
function noticeReturn(event: Event): void {
  const { target, altKey, ctrlKey, metaKey } = event as KeyboardEvent;
  const leavesAgain =
    altKey || ctrlKey || metaKey || (target instanceof Element && target.closest("a[href]"));
  if (!leavesAgain) mark(false);
}

addEventListener("beforeunload", () => mark(true));
for (const event of ["pointerdown", "keydown", "pageshow"]) {
  addEventListener(event, noticeReturn, { capture: true, passive: true });
}

export {};
