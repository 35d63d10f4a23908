/** Draws a widget: one of the package's own, or one of the few ipywidgets that stand round them. */

import { onClose } from "../dom";
import frontEnd from "../table/index";
import type { Models, SiteModel } from "./models";

interface Context {
  model: SiteModel;
  models: Models;
  signal: AbortSignal;
  /** Calls `use` with a trait's value, now and whenever it changes. */
  follow<Value = string>(name: string, use: (value: Value) => void): void;
}

/** They take ipywidgets' own classes, so that one style sheet serves both hosts. */
function made<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = "") {
  return Object.assign(document.createElement(tag), { className });
}

function box(className: string, { models, signal, follow }: Context): HTMLElement {
  const root = made("div", className);
  let shown = new Map<string, { root: HTMLElement | undefined; life: AbortController }>();
  follow<string[]>("children", (ids) => {
    const before = shown;
    shown = new Map();
    for (const [id, { life }] of before) if (!ids.includes(id)) life.abort();
    ids.forEach((id, place) => {
      const life = new AbortController();
      const child = before.get(id) ?? { root: draw(root, id, models, life.signal), life };
      shown.set(id, child);
      // Moving an element that is in its place already would take the focus from it.
      const there = root.children[place] ?? null;
      if (child.root && child.root !== there) root.insertBefore(child.root, there);
    });
  });
  onClose(signal, () => {
    for (const { life } of shown.values()) life.abort();
  });
  return root;
}

const VIEWS: Record<string, (context: Context) => HTMLElement> = {
  vbox: (context) => box("widget-vbox", context),
  hbox: (context) => box("widget-hbox", context),
  scene({ model, signal }) {
    const el = made("div");
    onClose(signal, frontEnd.render({ model, el }));
    return el;
  },
  label({ follow }) {
    const root = made("div");
    follow("value", (textContent) => Object.assign(root, { textContent }));
    return root;
  },
  html({ follow }) {
    const root = made("div", "widget-html");
    follow("value", (innerHTML) => Object.assign(root, { innerHTML }));
    return root;
  },
  button({ model, follow }) {
    const root = made("button", "jupyter-button widget-button");
    follow("description", (textContent) => Object.assign(root, { textContent }));
    follow("disabled", (disabled) => Object.assign(root, { disabled }));
    root.addEventListener("click", () => model.send(null));
    return root;
  },
  textarea({ model, follow }) {
    const [root, label] = [made("label", "widget-textarea"), made("span", "widget-label")];
    const field = made("textarea");
    follow("description", (textContent) => Object.assign(label, { textContent }));
    for (const name of ["value", "placeholder", "rows"]) {
      follow(name, (value) => Object.assign(field, { [name]: value }));
    }
    field.addEventListener("input", () => {
      model.change({ value: field.value });
      model.send(field.value);
    });
    root.append(label, field);
    return root;
  },
};

export function draw(parent: HTMLElement, id: string, models: Models, signal: AbortSignal) {
  const model = models.get(id);
  const view = model && VIEWS[model.kind];
  if (!view) return undefined;
  const listen = (event: string, listener: () => void) => {
    model.on(event, listener);
    onClose(signal, () => model.off(event, listener));
  };
  const follow: Context["follow"] = (name, use) => {
    listen(`change:${name}`, () => use(model.get(name)));
    use(model.get(name));
  };
  const root = parent.appendChild(view({ model, models, signal, follow }));
  follow<string[] | undefined>("classes", (classes) => root.classList.add(...(classes ?? [])));
  listen("close", () => root.remove());
  onClose(signal, () => root.remove());
  return root;
}
