/** Gets the front end once for a page and a kernel, however many widgets ask for it. */

import type widget from "../table/index";
import type { FromPython } from "../table/messages";
import { findModel, type Model } from "./model";

const FIRST_ASK_MS = 1500;
const ASK_AGAIN_MS = 8000;

interface FrontEnd {
  module: typeof widget;
  styles: string;
}

interface Delivery {
  frontEnd: Promise<FrontEnd>;
  /** Null once the source has come. */
  take: ((script: string, styles: string) => void) | null;
  askedAt: number;
}

// Each widget runs its own copy of this module, so what they share hangs on the page.
const page = globalThis as { porchDeliveries?: Record<string, Delivery> };

export function frontEndFor(model: Model, signal: AbortSignal): Promise<FrontEnd> {
  const id = model.get("_front_end").replace("IPY_MODEL_", "");
  page.porchDeliveries ??= {};
  page.porchDeliveries[id] ??= newDelivery();
  const delivery = page.porchDeliveries[id];
  if (delivery.take) {
    readSharedModel(model, id, delivery);
    keepAsking(model, id, delivery, signal);
  }
  return delivery.frontEnd;
}

function newDelivery(): Delivery {
  const delivery = { askedAt: -Infinity } as Delivery;
  delivery.frontEnd = new Promise((resolve) => {
    delivery.take = (script, styles) => {
      delivery.take = null;
      resolve(evaluate(script).then((module) => ({ module, styles })));
    };
  });
  return delivery;
}

/** The shared model needs no answer from Python, which may be busy or long gone. */
function readSharedModel(model: Model, id: string, delivery: Delivery): void {
  findModel(model, id).then(
    // A manager that could not make the model gives an empty one that stands for the error.
    (shared) => shared.get("script") && delivery.take?.(shared.get("script"), shared.get("styles")),
    () => {},
  );
}

/** For a host that cannot find the shared model, Python sends the source in a message. */
function keepAsking(model: Model, id: string, delivery: Delivery, signal: AbortSignal): void {
  const receive = (content: FromPython) => {
    if (content.type === "front-end") delivery.take?.(content.script, content.styles);
  };
  const timer = setInterval(() => {
    if (!delivery.take || performance.now() - delivery.askedAt < ASK_AGAIN_MS) return;
    delivery.askedAt = performance.now();
    // On a slow page the manager gives up on a model that is only late.
    readSharedModel(model, id, delivery);
    model.send({ type: "front-end" });
  }, FIRST_ASK_MS);
  const stop = () => {
    clearInterval(timer);
    model.off("msg:custom", receive);
  };
  model.on("msg:custom", receive);
  signal.addEventListener("abort", stop);
  delivery.frontEnd.finally(stop);
}

async function evaluate(script: string): Promise<typeof widget> {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return (await import(url).finally(() => URL.revokeObjectURL(url))).default;
}
