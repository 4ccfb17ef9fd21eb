// Writes the bundles that setting_up/client_files.py lists.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const licence = (name) => `/*! ${name}\n${readFileSync(new URL(`node_modules/${name}/LICENSE`, import.meta.url))}*/`;
const common = {
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "safari16"],
  legalComments: "none",
};

await build({
  ...common,
  entryPoints: ["src/replay/main.ts"],
  outfile: "../../replay/outputs/web_player/player.js",
  banner: { js: licence("three") },
});
await build({
  ...common,
  entryPoints: [
    { in: "src/table/main.tsx", out: "table" },
    { in: "src/table/style/all.css", out: "table" },
  ],
  outdir: "../static",
  banner: { js: ["three", "preact", "@preact/signals"].map(licence).join("\n") },
});
