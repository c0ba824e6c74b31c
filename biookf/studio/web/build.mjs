// Bundle each entry into one script and one style sheet, which the Python package inlines.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "../../exchange/page";
const shared = {
  bundle: true,
  minify: true,
  target: "es2022",
  metafile: true,
  legalComments: "none",
};

const worker = await build({
  ...shared,
  entryPoints: ["src/graph/layout.worker.ts"],
  write: false,
});
const pages = await build({
  ...shared,
  entryPoints: ["src/live.tsx", "src/snapshot.tsx", "src/okf.tsx"],
  outdir,
  loader: { ".woff2": "dataurl" },
  define: { LAYOUT_WORKER: JSON.stringify(worker.outputFiles[0].text) },
});

// The licences of what was bundled travel with it.
const inputs = Object.keys({ ...worker.metafile.inputs, ...pages.metafile.inputs });
const folders = new Set(
  inputs.flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
const notices = [...folders].sort().map((folder) => {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `== ${folder.replace("node_modules/", "")} ==\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
});
writeFileSync(`${outdir}/licences.txt`, notices.join("\n"));
