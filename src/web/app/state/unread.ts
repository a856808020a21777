// The words that were not read, each once, with every place that has them.
import { computed, type ReadonlySignal } from "@preact/signals";
import type { Fault } from "../engine/protocol";
import { type Book, books } from "./books";

export interface Place {
  book: Book;
  fault: Fault;
}

export interface Unread {
  words: string;
  places: [Place, ...Place[]];
}

/** The commonest first, since one meaning settles the most there. */
export const unread: ReadonlySignal<Unread[]> = computed(() => {
  const byWords = new Map<string, Unread>();
  for (const book of books.value) {
    for (const fault of book.reading.value?.faults ?? []) {
      if (fault.unread === null) continue;
      const known = byWords.get(fault.unread);
      if (known) known.places.push({ book, fault });
      else byWords.set(fault.unread, { words: fault.unread, places: [{ book, fault }] });
    }
  }
  return [...byWords.values()].sort((one, other) => other.places.length - one.places.length);
});
