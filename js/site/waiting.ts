/** What a page says until its Python is ready, or if it never will be. */

const TROUBLES = {
  download: "The game could not be downloaded. Check your connection.",
  browser: "Python could not start in this browser. An up-to-date browser may help.",
  crash: "Python has stopped. Your game is saved.",
};

const places = () => document.querySelectorAll<HTMLElement>(".site-waiting");
let troubled = false;

export function showProgress(received: number, total: number): void {
  if (troubled) return;
  const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
  for (const place of places()) {
    if (!place.querySelector("progress")) {
      // The figures change too often to be read out.
      place.innerHTML = `<span></span> <span aria-hidden="true"></span>
        <progress aria-label="Download"></progress>`;
    }
    const [words, figures, bar] = place.children as unknown as [Element, Element, Element];
    const done = received >= total;
    const text = done ? "Starting Python…" : "Loading the game…";
    if (words.textContent !== text) words.textContent = text;
    figures.textContent = done ? "" : `${megabytes(received)} of ${megabytes(total)} MB`;
    Object.assign(bar, { max: total, value: received });
  }
}

export function showReady(): void {
  if (!troubled) for (const place of places()) place.hidden = true;
}

export function showTrouble(cause: keyof typeof TROUBLES): void {
  if (troubled) return;
  troubled = true;
  for (const place of places()) {
    const again = Object.assign(document.createElement("button"), {
      className: "site-button",
      textContent: "Try again",
      onclick: () => location.reload(),
    });
    place.replaceChildren(TROUBLES[cause], again);
    place.hidden = false;
  }
  if (cause === "download") addEventListener("online", () => location.reload());
}
