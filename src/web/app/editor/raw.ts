// The editor sees no byte order mark, and one unit for each line break. The file keeps its own.
import type { ChangeSet } from "@codemirror/state";

const BYTE_ORDER_MARK = "\ufeff";

export function forEditor(raw: string): string {
  return raw.startsWith(BYTE_ORDER_MARK) ? raw.slice(1) : raw;
}

/** The file's text after the editor's changes. New lines end as its first line does. */
export function changed(raw: string, changes: ChangeSet): string {
  const lineEnd = /\r\n?|\n/.exec(raw)?.[0] ?? "\n";
  let hidden = raw.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  let nextPair = raw.indexOf("\r\n");
  // Changes come in order, so the count of hidden units only grows.
  const inRaw = (position: number): number => {
    for (; nextPair >= 0 && nextPair < position + hidden; nextPair = raw.indexOf("\r\n", nextPair + 2)) hidden++;
    return position + hidden;
  };
  let [result, copiedTo] = ["", 0];
  changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
    result += raw.slice(copiedTo, inRaw(from)) + inserted.sliceString(0, inserted.length, lineEnd);
    copiedTo = inRaw(to);
  });
  return result + raw.slice(copiedTo);
}
