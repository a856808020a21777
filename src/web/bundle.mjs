// Packs the module, the scripts and the styles into one page: node bundle.mjs MODULE.wasm PAGE.html
import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MOST_BYTES = 10_000_000;
const [modulePath, pagePath] = process.argv.slice(2);

/** @type {(entry: string, constants?: Record<string, string>) => Promise<string>} */
async function bundled(entry, constants = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox121", "safari17"],
    loader: { ".md": "text" },
    define: Object.fromEntries(Object.entries(constants).map(([name, text]) => [name, JSON.stringify(text)])),
  });
  return outputFiles[0].text;
}

const worker = await bundled("app/engine/worker.ts", {
  PACKED_MODULE: gzipSync(await readFile(modulePath), { level: 9 }).toString("base64"),
});
const script = await bundled("app/main.tsx", { WORKER_SCRIPT: worker });
const parts = {
  script,
  style: await bundled("app/style.css"),
  hash: createHash("sha256").update(script).digest("base64"),
};
const page = (await readFile("app/page.html", "utf8")).replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
const size = Buffer.byteLength(page);
if (size > MOST_BYTES) {
  throw new Error(`the page has ${size} bytes, and may have ${MOST_BYTES}`);
}
await writeFile(pagePath, page);
console.log(`Wrote target/specdef.html, ${(size / 1e6).toFixed(1)} MB.`);
