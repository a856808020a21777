// Hands files back, as downloads.
import { ask } from "../engine/ask";
import type { ExportFormat } from "../engine/protocol";
import { type Book, books } from "./books";
import { tell } from "./notices";
import { upToDate } from "./reader";
import { setText } from "./shelf";
import { ownName } from "./source";

const DOWNLOAD_STARTS_WITHIN_MS = 60_000;

export function download(name: string, content: ArrayBuffer | string): void {
  // With this type, no browser adds an extension of its own.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN_MS);
}

export async function saveBook(book: Book): Promise<void> {
  const { bytes, encoding } = book.source;
  const [name, text] = [ownName(book.source), book.text.value ?? ""];
  download(name, bytes ? await ask("encode", { text, encoding }, bytes.slice(0)) : text);
  if (book.text.value === text && bytes) setText(book, text, false);
  tell(`${name} is with your downloads.${bytes ? " Move it over the old file to keep the changes." : ""}`);
}

export async function exportAll(to: ExportFormat): Promise<void> {
  await upToDate();
  download(`creatures.${to}`, await ask("export", { ids: books.value.map((book) => book.id), to }));
}
