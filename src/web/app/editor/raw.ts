// The editor sees no byte order mark, and one unit for each line break. The file's own are held beside its text.
import { invertedEffects } from "@codemirror/commands";
import {
  type ChangeSpec,
  type EditorState,
  type Extension,
  Facet,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";

type LineEnds = readonly string[];

const BYTE_ORDER_MARK = "\ufeff";
const LINE_END = /\r\n?|\n/g;

const mark = Facet.define<string, string>({ combine: ([first]) => first ?? "" });
const setLineEnds = StateEffect.define<LineEnds>();
const lineEnds = StateField.define<LineEnds>({ create: () => [], update: endsAfter });

/** A new line ends as the line does that it was put in. */
function endsAfter(ends: LineEnds, { effects, changes, startState: { doc }, newDoc }: Transaction): LineEnds {
  const given = effects.findLast((effect) => effect.is(setLineEnds))?.value;
  if (given?.length === newDoc.lines - 1) return given;
  const pieces: LineEnds[] = [];
  let copiedTo = 0;
  changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
    const [first, last] = [doc.lineAt(from).number - 1, doc.lineAt(to).number - 1];
    if (first === last && inserted.lines === 1) return;
    pieces.push(ends.slice(copiedTo, first), Array(inserted.lines - 1).fill(ends[first] ?? ends.at(-1) ?? "\n"));
    copiedTo = last;
  });
  return pieces.length === 0 ? ends : [...pieces, ends.slice(copiedTo)].flat();
}

/** Undo brings a line back with the end that it had. */
function endsToRestore({ startState, state }: Transaction): StateEffect<LineEnds>[] {
  const [before, after] = [startState.field(lineEnds), state.field(lineEnds)];
  const followFromTheRest = before === after || before.every((end) => end === (after[0] ?? "\n"));
  return followFromTheRest ? [] : [setLineEnds.of(before)];
}

function endsOf(raw: string): LineEnds {
  return raw.match(LINE_END) ?? [];
}

export function forEditor(raw: string): string {
  return (raw.startsWith(BYTE_ORDER_MARK) ? raw.slice(1) : raw).replace(LINE_END, "\n");
}

/** Lets `rawText` give back what `forEditor` took out. */
export function keepingRaw(raw: string): Extension {
  const ownMark = raw.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  return [mark.of(ownMark), lineEnds.init(() => endsOf(raw)), invertedEffects.of(endsToRestore)];
}

/** For a transaction whose outcome is this text. */
export function withEndsOf(raw: string): StateEffect<LineEnds> {
  return setLineEnds.of(endsOf(raw));
}

export function rawText(state: EditorState): string {
  const [text, ends] = [state.doc.toString(), state.field(lineEnds)];
  let line = 0;
  const ownEnd = (_: string, at: number): string => {
    const end = ends[line++] ?? "\n";
    const wouldJoinNext = end === "\r" && text[at + 1] === "\n" && ends[line] === "\n";
    return wouldJoinNext ? "\r\n" : end;
  };
  return state.facet(mark) + text.replace(/\n/g, ownEnd);
}

/** The one change that turns the editor's text into this, and leaves both ends of it alone. */
export function changeTo(raw: string, state: EditorState): ChangeSpec {
  const [old, text] = [state.doc.toString(), forEditor(raw)];
  const shorter = Math.min(old.length, text.length);
  let [before, after] = [0, 0];
  while (before < shorter && old[before] === text[before]) before++;
  while (before + after < shorter && old.at(-1 - after) === text.at(-1 - after)) after++;
  return { from: before, to: old.length - after, insert: text.slice(before, text.length - after) };
}
