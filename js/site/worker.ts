/** The worker: it fetches Pyodide and the package, starts them, and passes messages both ways. */

import "./wasm-gc";
import { LazyArchive } from "./lazy-archive";
import type { FromPython, Settings } from "./protocol";
import { keepTrying } from "./retry";
import { storedMembers } from "./stored-zip";
import { isMissing, type Trouble } from "./troubles";

const LIBRARY = "/lib/site";
const OURS = "porch_widget.hosting.site.worker";
const FIRST = ["wasm.bin", "glue.bin", "loader.bin", "first.bin"];
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);
const EMPTY_WASM = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
const LONGEST_WAIT_MS = 4000;

interface Files {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array, options?: { canOwn: boolean }): void;
}

let receive: ((message: string) => void) | undefined;
let fetchEarly: (() => Promise<void>) | undefined;
const waiting: string[] = [];

/** The page sends its settings, then messages for Python, and null once the line is free. */
self.onmessage = ({ data }: MessageEvent<Settings | string | null>) => {
  if (data === null) fetchEarly?.().then(() => tell({ type: "settled" }));
  else if (typeof data !== "string") start(data).catch((error) => stop("start", error));
  else if (receive) deliver(data);
  else waiting.push(data);
};

function tell(message: FromPython): void {
  postMessage(JSON.stringify(message));
}

function stop(cause: Trouble, error: unknown): void {
  console.error(error);
  tell({ type: "stopped", cause });
}

function deliver(message: string): void {
  try {
    receive?.(message);
  } catch (error) {
    stop("crash", error);
  }
}

async function start({ root, assets, files, lock }: Settings): Promise<void> {
  if (!(await isAllowed())) return stop("policy", "The host's policy forbids the game's code.");
  const addressOf = (name: string) => root + files[name]?.path;
  const total = FIRST.reduce((sum, name) => sum + (files[name]?.size ?? 0), 0);
  const unpackers = FIRST.map(() => new DecompressionStream("gzip"));
  let received = 0;
  const count = (bytes: number) => {
    received += bytes;
    tell({ type: "progress", received, total });
  };
  const [wasm, glue, loader, first] = unpackers.map(({ readable, writable }, place) => {
    const address = addressOf(FIRST[place] as string);
    download(address, writable, count);
    return readable;
  }) as [ReadableStream, ReadableStream, ReadableStream, ReadableStream];

  // Pyodide takes its two binary files only by address.
  const answers: Record<string, Response> = {
    "pyodide.asm.wasm": new Response(wasm, { headers: { "Content-Type": "application/wasm" } }),
    "python_stdlib.zip": new Response(EMPTY_ZIP),
  };
  const usualFetch = fetch;
  globalThis.fetch = async (address, options) =>
    answers[`${address}`.split("/").at(-1) ?? ""] ?? usualFetch(address, options);

  const archive = new Response(first).arrayBuffer();
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    evaluate(loader),
    evaluate(glue),
  ]);
  let lazy: Record<string, string> = {};
  const pyodide = await loadPyodide({
    indexURL: root,
    lockFileContents: lock,
    packageBaseUrl: root,
    createPyodideModule,
    env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (files: Files) => {
      lazy = unpack(new Uint8Array(await archive), files);
    },
  });
  globalThis.fetch = usualFetch;

  fetchEarly = Object.entries(lazy).map(([name, names]) => {
    const path = `/lib/${name}`;
    const keep = (data: Uint8Array) => pyodide.FS.writeFile(path, data, { canOwn: true });
    const lazyArchive = new LazyArchive(addressOf(name), files[name]?.size ?? 0, keep, missed);
    pyodide.pyimport(`${OURS}.lazy_imports`).add_archive(names, path, () => lazyArchive.fetchNow());
    return () => lazyArchive.fetchSoon();
  })[0];
  const catalogue = (name: string) => textAtOnce(`${assets}catalogues/${name}`);
  pyodide.pyimport(`${OURS}.lazy_imports`).download_catalogues(catalogue);
  receive = pyodide.pyimport(`${OURS}.calls`).connect((text: string) => postMessage(text));
  for (const message of waiting.splice(0)) deliver(message);
  tell({ type: "ready" });
}

/** Whether the host lets us run code that we have unpacked ourselves. */
async function isAllowed(): Promise<boolean> {
  try {
    await Promise.all([evaluate(new Blob().stream()), WebAssembly.compile(EMPTY_WASM)]);
    return true;
  } catch {
    return false;
  }
}

/** Empty if it cannot be had. Python cannot wait for a promise, but a worker may block. */
function textAtOnce(address: string): string {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
  } catch {
    return "";
  }
  return request.status === 200 && request.responseText.startsWith("{") ? request.responseText : "";
}

function missed(arrival: Promise<void>): void {
  tell({ type: "missed" });
  arrival.then(() => tell({ type: "arrived" }));
}

/** A download that is cut is tried until it works, and goes on from the same byte. */
async function download(address: string, to: WritableStream, count: (bytes: number) => void) {
  const writer = to.getWriter();
  let written = 0;
  const attempt = async () => {
    const response = await fetch(address);
    if (isMissing(response)) return stop("missing", `${address}: ${response.status}`);
    if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
    const reader = response.body.getReader();
    let seen = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const fresh = part.value.subarray(Math.max(0, written - seen));
      seen += part.value.length;
      written += fresh.length;
      count(fresh.length);
      // Not waited for, since nothing reads the biggest file until the others have come.
      if (fresh.length) writer.write(fresh).catch(() => {});
    }
    // It fails for a file that was only partly uploaded.
    writer.close().catch((error) => stop("missing", error));
  };
  const stalled = () => {
    tell({ type: "stalled" });
    return false;
  };
  await keepTrying(() => attempt().then(() => true, stalled), LONGEST_WAIT_MS);
}

async function evaluate(script: ReadableStream) {
  const typed = new Response(script, { headers: { "Content-Type": "text/javascript" } });
  return import(URL.createObjectURL(await typed.blob()));
}

/** Gives the names of the files in each of the other archives. */
function unpack(archive: Uint8Array, files: Files): Record<string, string> {
  const { "lazy.json": index, ...library } = Object.fromEntries(storedMembers(archive));
  for (const [name, data] of Object.entries(library)) {
    const path = `${LIBRARY}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, data, { canOwn: true });
  }
  return JSON.parse(new TextDecoder().decode(index));
}
