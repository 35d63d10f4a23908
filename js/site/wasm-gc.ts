/**
 * On iOS 18, two small modules of Pyodide's that use wasm-gc crash the tab (WebKit bug 293113).
 * Pyodide does without any that fails to compile, so here they are made to fail. It must run
 * before Pyodide is imported.
 */

const THEIR_EXPORTS = /Jsv_GetError_import|trampoline_call/;
const THEIR_MOST_BYTES = 2000;

/** In a worker an iPad passes for a Mac, so this takes in Safari there too. */
const isApplesWebKit =
  /iPhone|iPad|iPod|Macintosh/.test(navigator.userAgent) &&
  !/(Chrome|Firefox)\//.test(navigator.userAgent);

function refuseTheirs(bytes: AllowSharedBufferSource): void {
  if (bytes.byteLength < THEIR_MOST_BYTES && THEIR_EXPORTS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("wasm-gc is not safe in this browser.");
  }
}

if (isApplesWebKit) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => {
    refuseTheirs(bytes);
    return compile(bytes);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      refuseTheirs(bytes);
      return new Module(bytes);
    },
  });
}
