// Loads the page again if a bad network cut it short, or kept a script or the widgets from it.
// The page has this written into it, since it must work when nothing more can be fetched.
{
  const MOST_TRIES = 4;
  const tries = history.state?.tries ?? 0;
  let failed = false;

  const timer = setInterval(async () => {
    const cutShort = document.readyState === "complete" && !window["jupyter-config-data"];
    if (!failed && !cutShort) return;
    if (tries >= MOST_TRIES) {
      document.querySelector(".site-waiting").textContent = "This page could not start. Reload it.";
      return stop();
    }
    if (!(await fetch("/porch/icon.svg", { cache: "no-store" }).catch(() => false))) return;
    clearInterval(timer);
    history.replaceState({ tries: tries + 1 }, "");
    location.reload();
  }, 2000);

  function stop() {
    clearInterval(timer);
    history.replaceState({ ...history.state, tries: 0 }, "");
  }

  function notice({ target }) {
    failed ||= target instanceof HTMLScriptElement && target.src.startsWith(location.origin);
  }

  addEventListener("error", notice, true);
  addEventListener("site-failed", () => (failed = true));
  addEventListener("site-started", stop);
}
