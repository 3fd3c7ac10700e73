import { effect, type Signal, signal } from "@preact/signals";

/**
 * A signal that outlasts a reload, in this browser or just in this tab.
 * Storage may be full, or denied to an embedded page. The signal then works on without it.
 */
export function stored<T>(
  name: string,
  initial: T,
  scope: "browser" | "tab" = "browser",
): Signal<T> {
  const key = `neurostep.${name}`;
  const storage = () => (scope === "tab" ? sessionStorage : localStorage);
  let saved = initial;
  try {
    saved = JSON.parse(storage().getItem(key) ?? "null") ?? initial;
  } catch {}
  const value = signal(saved);
  effect(() => {
    if (value.value === saved) return;
    saved = value.value;
    try {
      if (saved === initial) storage().removeItem(key);
      else storage().setItem(key, JSON.stringify(saved));
    } catch {}
  });
  return value;
}
