// Adds and removes books, and keeps them in the browser's storage for the next visit.
import { type Signal, signal } from "@preact/signals";
import { createStore, delMany, entries, setMany, type UseStore } from "idb-keyval";
import { ask } from "../engine/ask";
import sample from "../sample.md";
import { Book, books, chosenPath, inWalkOrder, type Source } from "./books";
import { warn } from "./notices";
import { readAfterPause } from "./reader";
import { cannotKeep, stored } from "./stored";

interface Draft {
  text: string;
  isUnsaved: boolean;
}

const KEEP_AFTER_MS = 300;
const sources: UseStore = createStore("specdef.sources", "by-path");
const drafts: UseStore = createStore("specdef.drafts", "by-path");
/** The database may not finish a write while the page closes, so the last edits wait here. */
const lastEdits: Signal<[path: string, Draft][]> = stored("last-edits", []);
const unkept = new Map<string, Draft>();
let timer: number | undefined;

export const isRestored: Signal<boolean> = signal(false);

/** Storage may be full or forbidden, and the page must work without it. */
async function tryToKeep(change: () => Promise<unknown>): Promise<void> {
  try {
    await change();
  } catch {
    cannotKeep.value = true;
  }
}

async function keepDrafts(): Promise<void> {
  const written = [...unkept];
  await setMany(written, drafts);
  for (const [path, draft] of written) {
    if (unkept.get(path) === draft) unkept.delete(path);
  }
  lastEdits.value = [];
}

export function setText(book: Book, text: string, isUnsaved: boolean): void {
  book.text.value = text;
  book.isUnsaved.value = isUnsaved;
  unkept.set(book.path, { text, isUnsaved });
  clearTimeout(timer);
  timer = setTimeout(() => tryToKeep(keepDrafts), KEEP_AFTER_MS);
  readAfterPause();
}

export function remove(gone: readonly Book[]): void {
  const paths = new Set(gone.map((book) => book.path));
  books.value = books.value.filter((book) => !paths.has(book.path));
  for (const path of paths) unkept.delete(path);
  ask("close", { ids: gone.map((book) => book.id) }).catch(warn);
  for (const store of [sources, drafts]) tryToKeep(() => delMany([...paths], store));
}

/** The new books take the place of any with their paths, and of a sample that nobody has typed in. */
export function add(added: Book[]): void {
  const paths = new Set(added.map((book) => book.path));
  const isIdleSample = (book: Book): boolean => book.source.origin === "sample" && !book.isUnsaved.value;
  remove(books.value.filter((book) => paths.has(book.path) || isIdleSample(book)));
  books.value = [...books.value, ...added].sort(inWalkOrder);
  const records = added.map((book): [string, Source] => [book.path, book.source]);
  tryToKeep(() => setMany(records, sources));
}

export function addText(path: string, text: string, origin: "sample" | "typed" = "typed"): void {
  const book = new Book({ path, origin, bytes: null, encoding: "utf-8" });
  add([book]);
  setText(book, text, origin === "typed" && text !== "");
  chosenPath.value = path;
}

export function addSample(): void {
  addText("sample.md", sample, "sample");
}

/** A path like "pasted 2.md" that no book has. */
export function freePath(extension: string): string {
  const taken = new Set(books.value.map((book) => book.path));
  for (let number = 1; ; number++) {
    const path = `pasted${number > 1 ? ` ${number}` : ""}.${extension}`;
    if (!taken.has(path)) return path;
  }
}

export async function restore(): Promise<void> {
  await tryToKeep(async () => {
    for (const [path, draft] of lastEdits.value) unkept.set(path, draft);
    await keepDrafts();
    const typed = new Map(await entries<string, Draft>(drafts));
    const book = ([path, source]: [string, Source]): Book =>
      new Book(source, typed.get(path)?.text ?? (source.bytes ? null : ""), typed.get(path)?.isUnsaved);
    books.value = (await entries<string, Source>(sources)).map(book).sort(inWalkOrder);
  });
  if (books.value.length === 0) addSample();
  isRestored.value = true;
  addEventListener("pagehide", () => {
    lastEdits.value = [...unkept];
  });
  addEventListener("beforeunload", (event) => {
    if (cannotKeep.value && books.value.some((book) => book.isUnsaved.value)) event.preventDefault();
  });
}
