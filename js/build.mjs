// Bundles the front end into the Python package. With --check, fails if the bundle is stale.
import { readFileSync } from "node:fs";
import { build, context } from "esbuild";

const options = {
  entryPoints: { porch: "js/index.ts", loader: "js/loader/index.ts" },
  outdir: "porch_widget/widgets/static",
  bundle: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  target: "es2022",
};
const styles = { ...options, entryPoints: { porch: "js/styles/index.css" }, target: "safari16" };

for (const bundle of [options, styles]) {
  if (process.argv.includes("--watch")) {
    await (await context({ ...bundle, logLevel: "info" })).watch();
  } else if (process.argv.includes("--check")) {
    for (const { path, text } of (await build({ ...bundle, write: false })).outputFiles) {
      if (readFileSync(path, "utf8") !== text) {
        console.error(`${path} is stale: run "npm run build" and commit the result.`);
        process.exitCode = 1;
      }
    }
  } else {
    await build(bundle);
  }
}
