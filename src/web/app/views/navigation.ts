// Which view is in front.
import { effect, type Signal, signal } from "@preact/signals";
import { reveal } from "../editor/editor";
import type { Range, Verdict } from "../engine/protocol";
import { type Book, books, type Creature } from "../state/books";
import { storedForTab } from "../storage/stored";

export type Tab = "text" | "creatures" | "party" | "review";

export interface Opened {
  creature: Creature;
  /** What each of the party's attacks does, if it was opened from there. */
  verdicts: [attack: string, Verdict][];
}

export const tab: Signal<Tab> = storedForTab<Tab>("tab", "text");
export const opened: Signal<Opened | null> = signal(null);

// Another tab may close the book of the creature that is open here.
effect(() => {
  if (opened.value && !books.value.includes(opened.value.creature.book)) opened.value = null;
});

export function showInText(book: Book, place: Range | number): void {
  opened.value = null;
  tab.value = "text";
  reveal(book, place);
}
