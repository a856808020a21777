// Version 0.1.0 kept files in one database, their edits in another, and the last edits in local storage.
import { createStore, delMany, entries, type UseStore } from "idb-keyval";
import { type Source, typedSource } from "../state/source";
import { type Change, newTabName } from "./database";
import { erase, load } from "./stored";

interface Draft {
  text: string;
  isUnsaved: boolean;
}

const LAST_EDITS = "last-edits";
const oldSources: UseStore = createStore("specdef.sources", "by-path");
const oldDrafts: UseStore = createStore("specdef.drafts", "by-path");

/** Hands what version 0.1.0 kept to `take`, and deletes it once that has succeeded. */
export async function moveOldBooks(take: (changes: Change[]) => Promise<void>): Promise<void> {
  const sources = new Map(await entries<string, Source>(oldSources));
  const lastEdits = load<[path: string, Draft][]>(LAST_EDITS) ?? [];
  const drafts = new Map([...(await entries<string, Draft>(oldDrafts)), ...lastEdits]);
  const paths = [...new Set([...sources.keys(), ...drafts.keys()])];
  const stamp = { tab: newTabName(), count: 0 };
  const changes = paths.flatMap((path): Change[] => {
    const source = sources.get(path) ?? typedSource(path);
    const { text, isUnsaved } = drafts.get(path) ?? { text: source.bytes ? null : "", isUnsaved: false };
    const isIdleSample = source.origin === "sample" && !isUnsaved;
    return isIdleSample ? [] : [{ path, content: { source, text, isUnsaved }, stamp, basis: undefined }];
  });
  await take(changes);
  await Promise.all([oldSources, oldDrafts].map((store) => delMany(paths, store)));
  erase(LAST_EDITS);
}
