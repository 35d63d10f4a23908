/** The page's copies of Python's widgets. `hosting/site/worker/widgets.py` is the other end. */

import frontEnd from "../table/index";
import type { FromPython } from "../table/messages";
import type { Kernel, Model } from "../table/protocol";
import type { AboutModel, State, ToPython } from "./protocol";

type Listener = (content: FromPython) => void;

export class SiteModel implements Model {
  readonly #listeners = new Map<string, Set<Listener>>();

  constructor(
    readonly kind: string,
    private readonly state: State,
    readonly send: (content: unknown) => void,
    readonly widget_manager: { kernel: Kernel },
  ) {}

  get<Value = string>(name: string): Value {
    return this.state[name] as Value;
  }

  on(event: string, listener: Listener): void {
    this.#listeners.set(event, (this.#listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: Listener): void {
    this.#listeners.get(event)?.delete(listener);
  }

  change(state: State): void {
    Object.assign(this.state, state);
    for (const name of Object.keys(state)) this.emit(`change:${name}`);
  }

  emit(event: string, content?: unknown): void {
    for (const listener of [...(this.#listeners.get(event) ?? [])]) listener(content as FromPython);
  }
}

export class Models {
  /** No message to a worker is ever lost, so a Python that is slow to answer is only busy. */
  readonly kernel: Kernel = { status: "busy" };
  readonly #open = new Map<string, SiteModel>();

  constructor(private readonly send: (message: ToPython) => void) {}

  get(id: string): SiteModel | undefined {
    return this.#open.get(id);
  }

  receive(message: AboutModel): void {
    const { id } = message;
    const model = this.#open.get(id);
    if (message.type === "open") this.#add(id, message.kind, message.state);
    else if (message.type === "change") model?.change(message.state);
    else if (message.type === "message") model?.emit("msg:custom", message.content);
    else if (this.#open.delete(id)) model?.emit("close");
  }

  #add(id: string, kind: string, state: State): void {
    const send = (content: unknown) => this.send({ type: "message", id, content });
    const model = new SiteModel(kind, state, send, { kernel: this.kernel });
    this.#open.set(id, model);
    if (kind === "scene") model.on("close", frontEnd.initialize({ model }));
  }
}
