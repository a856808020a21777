// From the files that were picked or dropped to books and settings.
import { type Signal, signal } from "@preact/signals";
import { ask } from "../engine/ask";
import { count, fileName, messageOf } from "../words";
import { Book, books, chosenPath } from "./books";
import { notice, tell } from "./notices";
import type { Offered } from "./offered";
import { setToml, tomlOf } from "./settings";
import { add } from "./shelf";

export interface Unopened {
  path: string;
  message: string;
}

/** With the number that a browser gives to a second download. */
const SETTINGS_NAME = /^specdef( ?\(\d+\))?\.toml$/;
/** Larger files are not worth holding in a tab's memory, since the library refuses them. */
const MOST_MEBIBYTES = 256;

export const unopened: Signal<Unopened[]> = signal([]);

async function openSettings({ path, open }: Offered): Promise<void> {
  const folder = path.slice(0, -fileName(path).length);
  const [old, toml] = [tomlOf(folder), await (await open()).text()];
  const losesNothing = old.split("\n").every((line) => toml.includes(line.trim()));
  if (losesNothing || confirm(`Use ${path} in place of the game and the meanings that you have here?`)) {
    setToml(folder, toml);
    tell(`The settings in ${path} are now in use.`);
  }
}

async function openBook({ path, open }: Offered): Promise<Book[]> {
  const hasEdits = books.value.some((book) => book.path === path && book.isUnsaved.value);
  if (hasEdits && !confirm(`You have changes to ${path} that are not saved. Open it again, and lose them?`)) return [];
  const file = await open();
  if (file.size > MOST_MEBIBYTES * 2 ** 20) throw new Error(`it is larger than ${MOST_MEBIBYTES} MiB; split it`);
  const origin = path.includes("/") ? "found" : "named";
  return [new Book({ path, origin, bytes: await file.arrayBuffer(), encoding: "utf-8" })];
}

export async function openAll(offered: Offered[]): Promise<void> {
  notice.value = null;
  const treatments = await ask("sort", { paths: offered.map((file) => file.path) });
  const [added, left]: [Book[], Unopened[]] = [[], []];
  for (const [at, file] of offered.entries()) {
    const { path } = file;
    try {
      if (treatments[at] === "ignore") continue;
      if (treatments[at] === "mention") {
        left.push({ path, message: "specdef does not read this kind of file; save it as text, .docx or .xlsx" });
      } else if (SETTINGS_NAME.test(fileName(path))) {
        await openSettings(file);
      } else {
        added.push(...(await openBook(file)));
      }
    } catch (error) {
      left.push({ path, message: messageOf(error) });
    }
  }
  unopened.value = left;
  if (added.length > 0) {
    add(added);
    chosenPath.value = added.find((book) => book.source.origin === "named")?.path ?? "";
  } else if (treatments.every((treatment) => treatment === "ignore")) {
    tell(`Nothing was opened: specdef reads none of the ${count(offered.length, "file")} there.`);
  }
}

export function reopenAs(book: Book, encoding: string): void {
  add([new Book({ ...book.source, encoding })]);
}
