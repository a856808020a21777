// The books in the browser's database. Every tab writes here, and none over what it has not seen.
import { clear, createStore, getMany, keys, promisifyRequest, type UseStore } from "idb-keyval";
import { areSameSource, movedTo, numbered, type Source } from "../state/source";

export interface Content {
  source: Source;
  /** Null for a file that nobody has typed in. */
  text: string | null;
  isUnsaved: boolean;
}

/** Which tab made a change, and its place among that tab's changes. */
export interface Stamp {
  tab: string;
  count: number;
}

export interface Entry extends Content {
  stamp: Stamp;
}

export interface Change {
  path: string;
  /** Null closes the book. */
  content: Content | null;
  stamp: Stamp;
  /** That of the entry which the change was made to. */
  basis: Stamp | undefined;
}

const database: UseStore = createStore("specdef.books", "by-path");

export function newTabName(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function areSameStamp(one: Stamp | undefined, other: Stamp | undefined): boolean {
  return one?.tab === other?.tab && one?.count === other?.count;
}

function areSameContent(one: Content, other: Content | null): boolean {
  return one.text === other?.text && areSameSource(one.source, other.source);
}

async function apply(store: IDBObjectStore, { path, content, stamp, basis }: Change): Promise<string> {
  for (let number = 1; ; number++) {
    const place = numbered(path, number);
    const entry = await promisifyRequest<Entry | undefined>(store.get(place));
    const isOwn = number === 1 && entry?.stamp.tab === stamp.tab;
    if (isOwn && entry.stamp.count >= stamp.count) return place;
    const losesNothing = !entry || isOwn || areSameStamp(entry.stamp, basis) || areSameContent(entry, content);
    if (!content) {
      if (losesNothing) store.delete(place);
      return place;
    }
    if (losesNothing) {
      store.put({ ...content, source: movedTo(place, content.source), stamp } satisfies Entry, place);
      return place;
    }
  }
}

/** Gives the path that the book is kept under: another, if a second tab has changed it too. */
export function write(change: Change): Promise<string> {
  return database("readwrite", async (store) => {
    const [path] = await Promise.all([apply(store, change), promisifyRequest(store.transaction)]);
    return path;
  });
}

export function entriesAt(paths: string[]): Promise<(Entry | undefined)[]> {
  return getMany(paths, database);
}

export function keptPaths(): Promise<string[]> {
  return keys(database);
}

export function clearDatabase(): Promise<void> {
  return clear(database);
}
