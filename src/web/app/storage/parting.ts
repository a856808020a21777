// The database may not finish a write while a tab closes, so its last changes wait in local storage for any other.
import { type Change, entriesAt } from "./database";
import { erase, load, onStored, store, storedNames } from "./stored";

const PREFIX = "parting.";

/** A file's bytes are too large to wait here. */
function canWait({ content }: Change): boolean {
  return content?.text !== null;
}

function withBytes(change: Change, bytes: ArrayBuffer | null): Change {
  const { content } = change;
  return { ...change, content: content && { ...content, source: { ...content.source, bytes } } };
}

/** Says whether all of the changes are now safe. */
export function leaveChanges(tab: string, changes: Change[]): boolean {
  const waiting = changes.filter(canWait).map((change) => withBytes(change, null));
  try {
    if (waiting.length > 0) store(PREFIX + tab, waiting);
    return waiting.length === changes.length;
  } catch {
    return false;
  }
}

/** Hands what tabs have left to `take`, and deletes it once that has succeeded. */
export async function collectChanges(take: (changes: Change[]) => Promise<void>): Promise<void> {
  for (const name of storedNames().filter((name) => name.startsWith(PREFIX))) {
    const changes = load<Change[]>(name) ?? [];
    const entries = await entriesAt(changes.map(({ path }) => path));
    await take(changes.map((change, at) => withBytes(change, entries[at]?.source.bytes ?? null)));
    const hasLeftMore = JSON.stringify(load(name)) !== JSON.stringify(changes);
    if (!hasLeftMore) erase(name);
  }
}

export function withdrawChanges(tab: string): void {
  erase(PREFIX + tab);
}

export function onChangesLeft(listener: () => void): void {
  onStored((name, isErased) => name.startsWith(PREFIX) && !isErased && listener());
}
