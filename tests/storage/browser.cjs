// Runs js/storage.ts against a stand-in for localStorage. Each line in is a call, each line out
// its value.
const { buildSync } = require("esbuild");
const readline = require("node:readline");

const built = buildSync({ entryPoints: ["js/storage.ts"], format: "cjs", write: false });
const loaded = { exports: {} };
new Function("module", built.outputFiles[0].text)(loaded);

let fault = null;
const methods = {
  getItem: (key) => storage[key] ?? null,
  removeItem: (key) => delete storage[key],
  setItem(key, text) {
    if (fault === "full" && storage[key] !== text) throw new DOMException("", "QuotaExceededError");
    storage[key] = text;
  },
};
let storage = Object.create(methods);
Object.defineProperty(globalThis, "localStorage", {
  get() {
    if (fault === "blocked") throw new DOMException("", "SecurityError");
    return storage;
  },
});

const calls = {
  ...loaded.exports,
  contents: () => storage,
  fill: (entries) => (storage = Object.assign(Object.create(methods), entries)),
  fail: (kind) => (fault = kind),
};
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, argument] = JSON.parse(line);
  console.log(JSON.stringify(calls[name](argument) ?? null));
});
