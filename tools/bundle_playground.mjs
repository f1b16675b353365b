// Bundles the playground's modules with their packages, and gathers those packages' licences.
// Usage: node bundle_playground.mjs FOLDER
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const packages = path.join(root, "build/npm/node_modules");
const sources = path.join(root, "src/app/web/playground");
const folder = path.resolve(process.argv[2]);

/** @type {typeof import("esbuild")} */
const esbuild = createRequire(`${packages}/`)("esbuild");
const { metafile } = await esbuild.build({
  absWorkingDir: root,
  entryPoints: { playground: `${sources}/main.ts`, tool_worker: `${sources}/tools/tool_worker.ts` },
  outdir: folder,
  nodePaths: [packages],
  tsconfigRaw: {},
  bundle: true,
  minify: true,
  legalComments: "none",
  metafile: true,
  target: ["chrome95", "firefox113", "safari16.4"],
});

const used = Object.keys(metafile.inputs).flatMap((file) => file.match(/node_modules\/((?:@.+?\/)?.+?)\//)?.[1] ?? []);
const notices = [...new Set(used)].sort().map((name) => {
  const licence = fs.readdirSync(`${packages}/${name}`).find((file) => /^licen[cs]e/i.test(file));
  return `== ${name} ==\n\n${fs.readFileSync(`${packages}/${name}/${licence}`, "utf8")}\n`;
});
fs.writeFileSync(`${folder}/playground_notices.txt`, notices.join(""));
