// Puts questions to the worker, one at a time, and replaces a worker that fails.
import { type Signal, signal } from "@preact/signals";
import type { FromWorker, Operations, Pages, ToWorker } from "./protocol";

/** The module failed, and has forgotten its files. */
export class Crash extends Error {}

/** How often the worker has been replaced. */
export const restarts: Signal<number> = signal(0);
/** How far the reading of a PDF has come. */
export const pagesRead: Signal<Pages | null> = signal(null);

const script: string = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
let worker: Worker | null = null;
let lastInLine: Promise<unknown> = Promise.resolve();

function exchange(message: ToWorker): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const crash = (cause: string): void => {
      worker?.terminate();
      worker = null;
      reject(new Crash(`specdef failed, and has started again (${cause})`));
      restarts.value += 1;
    };
    worker ??= new Worker(script);
    worker.onerror = (event: ErrorEvent): void => crash(event.message);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
      pagesRead.value = "progress" in data ? data.progress : null;
      if ("ok" in data) resolve(data.ok);
      if ("refused" in data) reject(new Error(data.refused));
      if ("crashed" in data) crash(data.crashed);
    };
    worker.postMessage(message, message.bytes ? [message.bytes] : []);
  });
}

export function ask<Op extends keyof Operations>(
  op: Op,
  details: Operations[Op]["asks"],
  bytes?: ArrayBuffer,
): Promise<Operations[Op]["gives"]> {
  const answer = lastInLine.then(() => exchange({ request: { op, ...details }, bytes }));
  lastInLine = answer.catch(() => null);
  return answer as Promise<Operations[Op]["gives"]>;
}
