// The browser's half of porch_widget/storage/browser.py: keys and texts in IndexedDB.
// Any request may be carried out twice with the same effect as once.

import type { Fault, Rows, StorageReply, StorageRequest } from "./table/messages";
import { WebStorage } from "./web-storage";

/** `age` orders the finished games, newest first. Other rows have none, and so are not indexed. */
type Row = { key: string; text: string; age?: number };

const VERSION = 3;
const DATABASE = "porch-widget";
const TABLE = "entries";
const PREFIX = "porch-widget:";
/** Version 1 kept everything here. */
const local = new WebStorage("localStorage", PREFIX);
const thisTab = new WebStorage("sessionStorage", PREFIX);
const FINISHED = "finished:";
const SLOT = "slot:";
const DAY = "day:";
/** Rows of this kind belong to one tab, and never go in the database. */
const TAB = "tab:";
/** Where a site of version 1 kept which exercises of a lesson were right. */
const marks = new WebStorage("localStorage", "porch-site:lesson:");
/** Jupyter's server drops a connection whose message is over 10 MiB. */
const ROWS_A_PART = 200;

let connection: Promise<IDBDatabase> | undefined;
let askedToPersist = false;

/** The first message to Python: the settings and slots, and whatever is left of version 1. */
export async function opening(): Promise<StorageReply> {
  try {
    const rows = textsOf(await transact({ changes: {}, prefixes: ["setting:", SLOT], newest: 0 }));
    const { version: _, ...old } = local.all();
    if (Object.keys(old).length) markVersion();
    return { type: "opening", rows, own: thisTab.all(), old, marks: marks.all() };
  } catch (error) {
    return { type: "opening", fault: faultOf(error) };
  }
}

/** Carries out a request. What can be read is sent even if nothing can be written. */
export async function answer(request: StorageRequest): Promise<StorageReply[]> {
  const { ticket, changes } = request;
  let rows: Row[];
  let fault: Fault | undefined;
  // Not after the commit, which a reload may not wait for. A pointer to nothing does no harm.
  rememberSlots(changes);
  try {
    rows = await transact(request);
    tidyAfter(changes);
  } catch (error) {
    fault = faultOf(error);
    rows = await transact({ ...request, changes: {} }).catch(() => []);
  }
  const count = new Set(rows.map(({ key }) => key)).size;
  const parts: StorageReply[] = [];
  while (rows.length > ROWS_A_PART) {
    parts.push({ type: "part", ticket, rows: textsOf(rows.splice(-ROWS_A_PART)) });
  }
  return [...parts, { type: "answer", ticket, rows: textsOf(rows), count, fault }];
}

async function transact(request: Omit<StorageRequest, "ticket">): Promise<Row[]> {
  // Transactions that may write take turns, which keeps the answers in the order asked.
  const transaction = (await connected()).transaction(TABLE, "readwrite");
  const table = transaction.objectStore(TABLE);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const reads = request.prefixes.map((key) => table.getAll(IDBKeyRange.bound(key, `${key}\uffff`)));
  if (request.newest) reads.push(table.index("age").getAll(null, request.newest));
  for (const [key, text] of Object.entries(request.changes)) {
    if (key.startsWith(TAB)) continue;
    if (text === null) table.delete(key);
    else table.put({ key, text, ...(key.startsWith(FINISHED) && { age: -timeOf(text) }) });
  }
  // Without this, a page that closes before it hears of each step would lose the write.
  transaction.commit();
  await ended;
  return reads.flatMap(({ result }) => result);
}

function connected(): Promise<IDBDatabase> {
  const forget = () => {
    connection = undefined;
  };
  // Where storage is blocked, even naming localStorage throws.
  if (Number(localStorage.getItem(`${PREFIX}version`)) > VERSION) {
    throw new DOMException("", "VersionError");
  }
  connection ??= new Promise((resolve, reject) => {
    const opened = indexedDB.open(DATABASE, VERSION);
    // Rows of version 2 stay as they are, and Python brings them up to date as it reads them.
    opened.onupgradeneeded = ({ oldVersion }) => {
      if (oldVersion) return;
      opened.result.createObjectStore(TABLE, { keyPath: "key" }).createIndex("age", "age");
    };
    opened.onerror = () => reject(opened.error);
    opened.onsuccess = () => {
      const database = opened.result;
      database.onclose = forget;
      // A tab with a newer release is waiting to upgrade it.
      database.onversionchange = () => {
        database.close();
        forget();
      };
      resolve(database);
    };
  });
  connection.catch(forget);
  return connection;
}

/** Each tab keeps its own copy of the slots and days that it has played in, for its own reloads. */
function rememberSlots(changes: StorageRequest["changes"]): void {
  for (const [key, text] of Object.entries(changes)) {
    const points = key.startsWith(SLOT) || key.startsWith(DAY);
    if ((text && points) || key.startsWith(TAB)) thisTab.set(key, text);
  }
}

function tidyAfter(changes: StorageRequest["changes"]): void {
  const keys = Object.keys(changes);
  for (const key of keys) local.set(key, null);
  if (keys.length) markVersion();
  // Firefox asks the player, so this waits until there is a finished game to keep.
  if (!askedToPersist && keys.some((key) => key.startsWith(FINISHED))) {
    askedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

/** A page of version 1 looks here before each write, and then leaves everything alone. */
function markVersion(): void {
  local.set("version", `${VERSION}`);
}

function faultOf(error: unknown): Fault {
  const name = error instanceof Error && error.name;
  return name === "VersionError" ? "newer" : name === "QuotaExceededError" ? "full" : "blocked";
}

const timeOf = (game: string) => Number.parseFloat(game.slice(1)) || 0;
const textsOf = (rows: Row[]): Rows => Object.fromEntries(rows.map(({ key, text }) => [key, text]));
