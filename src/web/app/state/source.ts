// Where a book came from, and how two that have one name are told apart.
import { fileName } from "../words";

/** "named" is a file that was chosen by itself, and "found" one that was in a folder. */
export type Origin = "sample" | "typed" | "named" | "found";

export interface Source {
  path: string;
  /** The file's own name, where `path` has gained a number. */
  name?: string;
  origin: Origin;
  bytes: ArrayBuffer | null;
  encoding: string;
}

export function typedSource(path: string): Source {
  return { path, origin: "typed", bytes: null, encoding: "utf-8" };
}

export function ownName({ name, path }: Source): string {
  return name ?? fileName(path);
}

/** "monsters.md" for the first of that name, then "monsters (2).md". */
export function numbered(path: string, number: number): string {
  return number === 1 ? path : path.replace(/(\.[^./]+|\/)?$/, ` (${number})$1`);
}

export function movedTo(path: string, source: Source): Source {
  return { ...source, path, name: source.bytes ? ownName(source) : undefined };
}

export function areSameBytes(one: ArrayBuffer | null, other: ArrayBuffer | null): boolean {
  if (!one || !other || one.byteLength !== other.byteLength) return one === other;
  const theirs = new Uint8Array(other);
  return new Uint8Array(one).every((byte, at) => byte === theirs[at]);
}

export function areSameSource(one: Source, other: Source): boolean {
  return one.origin === other.origin && one.encoding === other.encoding && areSameBytes(one.bytes, other.bytes);
}
