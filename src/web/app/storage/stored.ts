// Small values in the browser's storage, which every tab of the page shares.
import { batch, effect, type Signal, signal } from "@preact/signals";

const PREFIX = "specdef.";

/** Whether the browser has refused to keep something for the next visit. */
export const cannotKeep: Signal<boolean> = signal(false);

const resets: (() => void)[] = [];

/** Storage may be full or forbidden, and the page must work without it. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    cannotKeep.value = true;
    return undefined;
  }
}

export function load<T>(name: string): T | undefined {
  return attempt(() => JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? undefined);
}

/** Throws if the browser will not keep it. */
export function store(name: string, value: unknown): void {
  localStorage.setItem(PREFIX + name, JSON.stringify(value));
}

export function erase(name: string): void {
  attempt(() => localStorage.removeItem(PREFIX + name));
}

export function storedNames(): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

/** Calls `listener` when another tab stores or erases a value. */
export function onStored(listener: (name: string, isErased: boolean) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length), newValue === null);
  });
}

interface Binding<T> {
  value: Signal<T>;
  /** Takes up what the storage holds now. */
  refresh(): void;
}

/** A tab writes only what was changed in it, so one that lies idle undoes nothing. */
function bound<T>(name: string, initial: T): Binding<T> {
  let agreed = load<T>(name) ?? initial;
  const value = signal(agreed);
  const refresh = (): void => {
    agreed = load<T>(name) ?? initial;
    value.value = agreed;
  };
  effect(() => {
    if (value.value === agreed) return;
    agreed = value.value;
    attempt(() => store(name, agreed));
  });
  resets.push(refresh);
  return { value, refresh };
}

/** A signal whose value outlasts a reload, and is the same in every tab. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const { value, refresh } = bound(name, initial);
  onStored((changed) => changed === name && refresh());
  // A page that comes back by the Back button has heard of no change.
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  return value;
}

/** What a tab is looking at. It outlasts a reload, and other tabs do not follow it. */
export function storedForTab<T>(name: string, initial: T): Signal<T> {
  const { value, refresh } = bound(name, initial);
  onStored((changed, isErased) => changed === name && isErased && refresh());
  addEventListener("pagehide", () => {
    const mayBeOverwritten = load(name) !== undefined;
    if (mayBeOverwritten) attempt(() => store(name, value.value));
  });
  return value;
}

export function forgetStored(): void {
  for (const name of storedNames()) erase(name);
  batch(() => {
    for (const reset of resets) reset();
  });
}
