// Reads each book again when its text or its settings change, or the module has forgotten it.
import { batch, effect, type Signal, signal, untracked } from "@preact/signals";
import { ask, Crash, restarts } from "../engine/ask";
import type { FileView } from "../engine/protocol";
import { messageOf } from "../words";
import { type Book, books, type Reading } from "./books";
import { governed, tomls } from "./settings";

/** How long typing must pause before the text is read. */
const PAUSE_MS = 200;
/** How often the page shows what has been read of a large folder. */
const SHOW_EVERY_MS = 400;
/** A failure may be another file's doing, so a book gets a second try. */
const MOST_CRASHES = 2;

export interface Progress {
  path: string;
  filesLeft: number;
}

export const progress: Signal<Progress | null> = signal(null);

interface Attempt {
  text: string | null;
  toml: string;
  restarts: number;
  crashes: number;
  /** The module holds the book's text. */
  isOpen: boolean;
}

const attempts = new WeakMap<Book, Attempt>();
let running: Promise<void> | null = null;
let timer: number | undefined;

function isStale(book: Book): boolean {
  const last = attempts.get(book);
  if (!last || last.text !== book.text.value || last.toml !== governed(book.path).toml) return true;
  return last.restarts !== restarts.value && last.crashes < MOST_CRASHES;
}

function failed(book: Book, message: string): FileView {
  const failure = { message, line: null };
  return { text: null, is_document: book.isDocument, is_excluded: false, failure, creatures: [], faults: [] };
}

/** The reading, and the text if it came from the book's bytes. */
async function read(book: Book): Promise<{ reading: Reading; newText: string | null }> {
  const { path, origin, bytes, encoding } = book.source;
  const [last, settings, text] = [attempts.get(book), governed(path), book.text.value];
  const isUnchanged = last?.text === text && last.toml === settings.toml;
  const attempt = { text, toml: settings.toml, restarts: restarts.value, crashes: isUnchanged ? last.crashes : 0 };
  const isOpen = last?.isOpen === true && last.restarts === restarts.value;
  const sentText = book.isDocument ? null : text;
  const request = {
    id: book.id,
    path,
    text: sentText,
    is_open: isOpen,
    encoding,
    is_named: origin !== "found",
    settings,
  };
  let view: FileView;
  try {
    view = await (sentText === null
      ? ask("read", request, bytes?.slice(0), book.closing.signal)
      : ask("read", request));
    attempt.crashes = 0;
  } catch (error) {
    attempt.crashes += Number(error instanceof Crash);
    view = failed(book, messageOf(error));
  }
  attempts.set(book, { ...attempt, text: view.text ?? text, isOpen: view.text !== null });
  return { reading: { ...view, text: view.text ?? text }, newText: view.text };
}

async function readSome(stale: Book[]): Promise<void> {
  const showAt = performance.now() + SHOW_EVERY_MS;
  const results = new Map<Book, Awaited<ReturnType<typeof read>>>();
  for (const book of stale) {
    if (book.closing.signal.aborted) continue;
    progress.value = { path: book.path, filesLeft: stale.length - results.size };
    results.set(book, await read(book));
    if (performance.now() > showAt) break;
  }
  batch(() => {
    for (const [book, { reading, newText }] of results) {
      book.text.value ??= newText;
      book.reading.value = reading;
    }
  });
}

async function readAll(): Promise<void> {
  for (let stale = books.value.filter(isStale); stale.length > 0; stale = books.value.filter(isStale)) {
    await readSome(stale);
  }
  progress.value = null;
}

/** Reads whatever is stale. When it is done, the module and the page agree on every book. */
export function upToDate(): Promise<void> {
  running ??= untracked(readAll).finally(() => {
    running = null;
  });
  return running;
}

export function readAfterPause(): void {
  clearTimeout(timer);
  timer = setTimeout(upToDate, PAUSE_MS);
}

export function keepReading(): void {
  effect(() => {
    void [books.value, tomls.value, restarts.value];
    setTimeout(upToDate);
  });
}
