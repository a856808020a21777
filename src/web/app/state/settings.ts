// The specdef.toml files. As on the command line, the nearest one above a file governs it.
import { computed, type ReadonlySignal, type Signal } from "@preact/signals";
import { ask } from "../engine/ask";
import type { Governed, Ruleset } from "../engine/protocol";
import { books } from "./books";
import { stored } from "./stored";

/** A path that ends in a slash, or "" for the top, which governs all that nothing nearer does. */
export type Folder = string;

export const tomls: Signal<Record<Folder, string>> = stored("settings", {});

export function governingFolder(path: string): Folder {
  const above = Object.keys(tomls.value).filter((folder) => path.startsWith(folder));
  return above.reduce((nearest, folder) => (folder.length > nearest.length ? folder : nearest), "");
}

export function tomlOf(folder: Folder): string {
  return tomls.value[folder] ?? "";
}

export function governed(path: string): Governed {
  const folder = governingFolder(path);
  return { toml: tomlOf(folder), path: path.slice(folder.length) };
}

export const foldersInUse: ReadonlySignal<Folder[]> = computed(() => {
  const folders = new Set(books.value.map((book) => governingFolder(book.path)));
  return folders.size > 0 ? [...folders] : [""];
});

export function setToml(folder: Folder, toml: string): void {
  tomls.value = { ...tomls.value, [folder]: toml };
}

export async function chooseRuleset(ruleset: Ruleset | null): Promise<void> {
  for (const folder of foldersInUse.value) {
    setToml(folder, await ask("set_ruleset", { toml: tomlOf(folder), ruleset }));
  }
}

/** A null `meaning` takes the words out. An empty one says that they state no defense. */
export async function setMeaning(folders: Folder[], words: string, meaning: string | null): Promise<void> {
  for (const folder of new Set(folders)) {
    setToml(folder, await ask("set_meaning", { toml: tomlOf(folder), words, meaning }));
  }
}
