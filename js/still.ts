/** A table with no Python behind it: it shows one snapshot, and nothing changes that. */

import type { Intent, Model, Snapshot } from "./protocol";

export function stillModel(snapshot: Snapshot): Model {
  const listeners = new Set<(content: Intent) => void>();
  return {
    get: () => JSON.stringify(snapshot),
    on: (event, listener) => event === "change:_snapshot" && listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
    // Each message is answered, or the view would say that Python is not answering.
    send(content) {
      const { sender, number } = content as { sender: string; number: number };
      snapshot.answered[sender] = number;
      queueMicrotask(() => {
        for (const listener of listeners) listener({ type: "change" });
      });
    },
  };
}
