/** Building elements. Text always goes in as text; only our own card art is set as markup. */

export type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | null | undefined;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) made.setAttribute(name, `${value}`);
  }
  fill(made, ...children);
  return made;
}

/** A part of the table. Its classes all get the "porch-" prefix, since a widget's CSS is global. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  classes = "",
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const prefixed = classes.replace(/\S+/g, "porch-$&") || undefined;
  return make(tag, { class: prefixed, ...attributes }, ...children);
}

/** An element that the page's template is known to have. */
export function part<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found as Kind;
}

/** Sets words, and hides their element while there are none. A screen reader hears only changes. */
export function say(place: HTMLElement, words: string): void {
  if (place.textContent !== words) place.textContent = words;
  place.hidden = !words;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => !!child));
}

export function button(label: Child, press: () => void, classes = "button"): HTMLButtonElement {
  const made = element("button", classes, { type: "button" }, label);
  made.addEventListener("click", press);
  return made;
}

/** A sandboxed frame may submit no form, but Enter in a field still clicks the form's button. */
export function onSubmit(form: HTMLElement, act: () => unknown): void {
  const submit = form.querySelector<HTMLButtonElement>("button:not([type=button])");
  submit?.addEventListener("click", (event) => {
    event.preventDefault();
    if (submit.form?.reportValidity()) act();
  });
}

export function flag(target: Element, name: string, on: boolean): void {
  target.classList.toggle(`porch-${name}`, on);
}

/** The focused element, also where the host puts widgets in a shadow tree. */
export function focused(near: Element): Element | null {
  return (near.getRootNode() as Document | ShadowRoot).activeElement ?? null;
}

/** How many of the window's pixels make one of the element's, on a scaled or zoomed page. */
export function scaleOf(target: HTMLElement): number {
  const { width } = target.getBoundingClientRect();
  // `offsetWidth` is rounded, which is no scaling.
  return Math.abs(width - target.offsetWidth) < 1 ? 1 : width / target.offsetWidth;
}

/** Cleans up when the view or widget that `signal` belongs to is closed. */
export function onClose(signal: AbortSignal, cleanUp: () => void): void {
  signal.addEventListener("abort", cleanUp);
}

/** Wraps `draw` so that it runs only when its data has changed, which spares focus and time. */
export function whenChanged<Data>(draw: (data: Data) => void): (data: Data) => void {
  let drawn: string | null = null;
  return (data) => {
    const next = JSON.stringify(data);
    if (next === drawn) return;
    drawn = next;
    draw(data);
  };
}

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(high, value));
