// The browser's half of porch_widget/storage/browser.py: keys and texts in localStorage.
// Any request may be carried out twice, by two views, with the same effect as once.

/** Texts by key. In a write, null removes the entry. */
type Entries = Record<string, string | null>;
type Fault = "blocked" | "full" | "newer";
type Outcome = { entries: Entries; fault?: Fault };

export type StorageRequest =
  { type: "write"; entries: Entries } | { type: "results"; ticket: number } | { type: "reset" };

export type StorageReply = Outcome &
  ({ type: "opening" } | { type: "results"; ticket: number } | { type: "unwritten" });

const VERSION = 1;
const PREFIX = "porch-widget:";
const RESULT = "result:";

/** The first message to Python: the settings and saved games, without the results. */
export function opening(): StorageReply {
  return { type: "opening", ...guarded((store) => read(store, "game:", ["settings"])) };
}

/** Carry out a request. A write or reset that succeeds has no reply. */
export function answer(request: StorageRequest): StorageReply | undefined {
  if (request.type === "results") {
    return { type: "results", ticket: request.ticket, ...guarded((store) => read(store, RESULT)) };
  }
  const entries = request.type === "write" ? request.entries : {};
  const { fault } = guarded((store) => {
    if (request.type === "reset") {
      for (const key of keys(store, RESULT)) store.removeItem(PREFIX + key);
    }
    write(store, entries);
    return {};
  });
  return fault && { type: "unwritten", entries, fault };
}

/** Even naming localStorage throws where it is blocked, so every use of it comes through here. */
function guarded(work: (store: Storage) => Entries): Outcome {
  try {
    // Checked each time, since a tab with a newer release may have opened meanwhile.
    if (Number(localStorage.getItem(`${PREFIX}version`)) > VERSION) {
      return { entries: {}, fault: "newer" };
    }
    return { entries: work(localStorage) };
  } catch (error) {
    const full = error instanceof Error && error.name === "QuotaExceededError";
    return { entries: {}, fault: full ? "full" : "blocked" };
  }
}

function keys(store: Storage, kind: string): string[] {
  const start = PREFIX + kind;
  return Object.keys(store)
    .filter((key) => key.startsWith(start))
    .map((key) => key.slice(PREFIX.length));
}

function read(store: Storage, kind: string, others: string[] = []): Entries {
  const wanted = [...keys(store, kind), ...others];
  return Object.fromEntries(wanted.map((key) => [key, store.getItem(PREFIX + key)]));
}

function write(store: Storage, entries: Entries): void {
  store.setItem(`${PREFIX}version`, String(VERSION));
  for (const [key, text] of Object.entries(entries)) {
    const name = PREFIX + key;
    if (text === null) store.removeItem(name);
    else if (!key.startsWith(RESULT) || store.getItem(name) === null) store.setItem(name, text);
  }
}
