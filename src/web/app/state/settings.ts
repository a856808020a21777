// The specdef.toml files. As on the command line, the nearest one above a file governs it.
import { computed, type ReadonlySignal, type Signal } from "@preact/signals";
import { ask } from "../engine/ask";
import type { Governed, Ruleset } from "../engine/protocol";
import { stored } from "../storage/stored";
import { books } from "./books";

/** A path that ends in a slash, or "" for the top, which governs all that nothing nearer does. */
export type Folder = string;

export const tomls: Signal<Record<Folder, string>> = stored("settings", {});

/** The game that the page's own menu last gave each folder. Any other in its specdef.toml is the folder's own. */
const givenGames: Signal<Record<Folder, Ruleset | null>> = stored("given-games", {});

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

/** For settings that come from a file. */
export function replaceToml(folder: Folder, toml: string): void {
  setToml(folder, toml);
  setGivenGame(folder, null);
}

function setGivenGame(folder: Folder, ruleset: Ruleset | null): void {
  givenGames.value = { ...givenGames.value, [folder]: ruleset };
}

/** Starts again if the settings change while the module works, so that neither change undoes the other. */
async function changeToml(folder: Folder, change: (toml: string) => Promise<string>): Promise<void> {
  for (;;) {
    const old = tomlOf(folder);
    const changed = await change(old);
    if (tomlOf(folder) === old) return setToml(folder, changed);
  }
}

async function hasOwnGame(folder: Folder): Promise<boolean> {
  const given = givenGames.value[folder];
  const { ruleset } = await ask("settings", { toml: tomlOf(folder) });
  return folder !== "" && ruleset !== null && ruleset !== given;
}

function setRuleset(folder: Folder, ruleset: Ruleset | null): Promise<void> {
  return changeToml(folder, (toml) => ask("set_ruleset", { toml, ruleset }));
}

export async function chooseOwnGame(folder: Folder, ruleset: Ruleset | null): Promise<void> {
  await setRuleset(folder, ruleset);
  setGivenGame(folder, null);
}

/** Chooses the game of all that has none of its own. Gives the folders that have one. */
export async function chooseGame(ruleset: Ruleset | null): Promise<Folder[]> {
  const passedOver: Folder[] = [];
  for (const folder of new Set(["", ...foldersInUse.value])) {
    if (await hasOwnGame(folder)) {
      passedOver.push(folder);
    } else {
      await setRuleset(folder, ruleset);
      setGivenGame(folder, ruleset);
    }
  }
  return passedOver;
}

/** A null `meaning` takes the words out. An empty one says that they state no defense. */
export async function setMeaning(folders: Folder[], words: string, meaning: string | null): Promise<void> {
  for (const folder of new Set(folders)) {
    await changeToml(folder, (toml) => ask("set_meaning", { toml, words, meaning }));
  }
}
