// Bundles the front end into the Python package. With --check, fails if the bundle is stale.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { build, context } from "esbuild";

const options = {
  entryPoints: { porch: "js/table/index.ts", loader: "js/loader/index.ts" },
  outdir: "porch_widget/widgets/static",
  bundle: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  target: "es2022",
};
const styles = {
  ...options,
  entryPoints: { porch: "js/table/styles/index.css" },
  target: "safari16",
};

const site = {
  ...options,
  entryPoints: {
    site: "js/site/index.ts",
    worker: "js/site/worker.ts",
    offline: "js/site/offline.ts",
  },
  outdir: "porch_widget/hosting/site/static",
  // Not every browser takes a module for a service worker.
  format: "iife",
};
const siteStyles = { ...styles, entryPoints: ["js/site/site.css"], outdir: site.outdir };

const guard = { ...site, entryPoints: ["js/site/guard.ts"], target: "es2015" };
const wasmGc = { ...site, entryPoints: ["js/site/wasm-gc.ts"] };

const notebooks = {
  ...options,
  entryPoints: ["js/notebooks/start.ts", "js/notebooks/address.ts"],
  outdir: `${site.outdir}/notebooks`,
  // JupyterLite loads an extension as a plain script, whose names would be the whole page's.
  banner: { js: "(() => {" },
  footer: { js: "})();" },
};

const contents = {
  ...options,
  entryPoints: ["js/pages/contents.ts"],
  outdir: "porch_widget/hosting/pages",
};

const links = { ...contents, entryPoints: ["js/pages/links.ts"], format: "iife" };

const served = { ...contents, entryPoints: ["js/voila/widgets.ts"] };
const retry = {
  ...links,
  entryPoints: ["js/voila/retry.ts"],
  // A template includes it, and must not take its braces for its own.
  banner: { js: "// {% raw %}" },
  footer: { js: "// {% endraw %}" },
};

const extensions = ["opener", "pictures"].map((name) => ({
  ...site,
  entryPoints: [`js/jupyterlab/${name}.ts`],
  outdir: `porch_widget/hosting/jupyterlab/extensions/porch-${name}/static`,
}));

const CLASSROOM = "js/classroom/pages";
const classroomPages = readdirSync(CLASSROOM).map((name) => `${CLASSROOM}/${name}`);
const classroom = [
  [options, ".ts"],
  [styles, ".css"],
].map(([like, ending]) => ({
  ...like,
  entryPoints: classroomPages.filter((path) => path.endsWith(ending)),
  outdir: "porch_widget/hosting/classroom/static",
}));

const ofTheSite = [site, siteStyles, guard, wasmGc, notebooks, ...classroom];
const ofPages = [contents, links, served, retry];
for (const bundle of [options, styles, ...ofTheSite, ...ofPages, ...extensions]) {
  if (process.argv.includes("--watch")) {
    await (await context({ ...bundle, logLevel: "info" })).watch();
  } else if (process.argv.includes("--check")) {
    for (const { path, text } of (await build({ ...bundle, write: false })).outputFiles) {
      if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
        console.error(`${path} is stale: run "npm run build" and commit the result.`);
        process.exitCode = 1;
      }
    }
  } else {
    await build(bundle);
  }
}
