/** The page's Python: calling its functions, and showing its widgets. It starts on first use. */

import { page } from "../words";
import { Models } from "./models";
import type { FromPython, ToPython } from "./protocol";
import { settings } from "./settings";
import { isTroubled, showTrouble, troubleWith } from "./troubles";
import { draw } from "./views";
import { showMissed, showProgress, showReady, showStalled } from "./waiting";

type Callback = (...values: unknown[]) => void;

export const IDLE_MS = 5000;
const AFTER_A_MOVE_MS = 1000;

let worker: Worker | undefined;
let numbered = 0;
const awaited = new Map<number, { resolve: Callback; reject: Callback }>();
const callbacks = new Map<number, Callback>();
export const models = new Models(send);

/**
 * Calls "module:function". Arguments and the result are JSON, but that a function may be given,
 * and so may bytes; a widget in the result comes as its id. A generator is run in turns with moves.
 * One that needs a part of the game which cannot be downloaded is made again when that has come.
 */
export function call<Result>(name: string, ...values: unknown[]): Promise<Result> {
  const id = ++numbered;
  // The dashboard's tables choose for themselves, and a lesson says which language it is in.
  const language = document.querySelector("[data-tables],[data-lesson]")
    ? null
    : page.language.code;
  send({ type: "call", id, name, arguments: values.map(packed), language });
  return new Promise<Result>((resolve, reject) =>
    awaited.set(id, { resolve: resolve as Callback, reject }),
  ).catch(async (error) => {
    if (error.name !== "NotDownloaded") throw error;
    await new Promise((arrived) => addEventListener("site-arrived", arrived, { once: true }));
    return call(name, ...values);
  });
}

/** Draws a widget at the end of `parent`. Returns what takes it away again. */
export function show(parent: HTMLElement, id: string): () => void {
  const life = new AbortController();
  draw(parent, id, models, life.signal);
  return () => life.abort();
}

function packed(value: unknown): unknown {
  if (value instanceof Uint8Array) {
    return { $bytes: Array.from(value, (byte) => String.fromCharCode(byte)).join("") };
  }
  if (typeof value !== "function") return value;
  callbacks.set(++numbered, value as Callback);
  return { $function: numbered };
}

function send(message: ToPython): void {
  if (isTroubled()) return;
  worker ??= startWorker();
  worker.postMessage(JSON.stringify(message));
}

function startWorker(): Worker {
  document.body.dataset.python = "";
  const script = `${settings.assets}worker.js`;
  const started = new Worker(script, { type: "module" });
  started.onmessage = ({ data }) => receive(JSON.parse(data));
  started.onerror = ({ message }) => message || troubleWith(script).then(showTrouble);
  started.postMessage(settings);
  return started;
}

/** What is needed only later waits a little, since a whole class may be loading over one line. */
function lineIsFree(): Promise<unknown> {
  return new Promise((resolve) => {
    setTimeout(resolve, IDLE_MS);
    for (const event of ["pointerup", "keyup"]) {
      addEventListener(event, () => setTimeout(resolve, AFTER_A_MOVE_MS), {
        capture: true,
        once: true,
      });
    }
  });
}

function receive(message: FromPython): void {
  switch (message.type) {
    case "progress":
      showProgress(message.received, message.total);
      break;
    case "stalled":
      showStalled();
      break;
    case "ready":
      showReady();
      lineIsFree().then(() => worker?.postMessage(null));
      break;
    case "settled":
      dispatchEvent(new Event("site-settled"));
      break;
    case "missed":
      showMissed(true);
      dispatchEvent(new Event("site-missed"));
      break;
    case "arrived":
      showMissed(false);
      dispatchEvent(new Event("site-arrived"));
      break;
    case "stopped":
      models.kernel.status = "dead";
      showTrouble(message.cause);
      break;
    case "callback":
      callbacks.get(message.id)?.(...message.arguments);
      break;
    case "result":
      awaited.get(message.id)?.resolve(message.value);
      awaited.delete(message.id);
      break;
    case "error":
      awaited
        .get(message.id)
        ?.reject(Object.assign(new Error(message.text), { name: message.name }));
      awaited.delete(message.id);
      break;
    default:
      models.receive(message);
  }
}
