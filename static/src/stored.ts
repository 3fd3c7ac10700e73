import { effect, type Signal, signal } from "@preact/signals";

/** A signal that this browser remembers. An embedded page may be denied storage; it then forgets. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const key = `neurostep.${name}`;
  const value = signal(initial);
  try {
    value.value = JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    effect(() => {
      if (value.value === initial) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value.value));
    });
  } catch {}
  return value;
}
