import { type Signal, signal } from "@preact/signals";
import { messageOf } from "../words";

export interface Notice {
  message: string;
  isTrouble: boolean;
}

export interface Unopened {
  path: string;
  message: string;
}

/** The files of the last pick or drop that did not become books. */
export const unopened: Signal<Unopened[]> = signal([]);

/** What came of the last thing that was done. */
export const notice: Signal<Notice | null> = signal(null);

export function tell(message: string): void {
  notice.value = { message, isTrouble: false };
}

export function warn(trouble: unknown): void {
  notice.value = { message: messageOf(trouble), isTrouble: true };
}
