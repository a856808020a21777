// Which view is in front.
import { type Signal, signal } from "@preact/signals";
import { reveal } from "../editor/editor";
import type { Range, Verdict } from "../engine/protocol";
import type { Book, Creature } from "../state/books";
import { stored } from "../state/stored";

export type Tab = "text" | "creatures" | "party" | "review";

export interface Opened {
  creature: Creature;
  /** What each of the party's attacks does, if it was opened from there. */
  verdicts: [attack: string, Verdict][];
}

export const tab: Signal<Tab> = stored<Tab>("tab", "text");
export const opened: Signal<Opened | null> = signal(null);

export function showInText(book: Book, place: Range | number): void {
  opened.value = null;
  tab.value = "text";
  reveal(book, place);
}
