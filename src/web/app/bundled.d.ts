// What bundle.mjs supplies.

/** The WebAssembly module, gzipped, in base64. */
declare const PACKED_MODULE: string;
declare const WORKER_SCRIPT: string;

declare module "*.md" {
  const text: string;
  export default text;
}
