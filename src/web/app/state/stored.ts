import { effect, type Signal, signal } from "@preact/signals";

/** Whether the browser has refused to keep something for the next visit. */
export const cannotKeep: Signal<boolean> = signal(false);

/** A signal whose value outlasts a reload. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const key = `specdef.${name}`;
  const value = signal(initial);
  try {
    value.value = JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
  } catch {
    cannotKeep.value = true;
  }
  effect(() => {
    try {
      localStorage.setItem(key, JSON.stringify(value.value));
    } catch {
      cannotKeep.value = true;
    }
  });
  return value;
}
