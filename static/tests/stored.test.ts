import { expect, test, vi } from "vitest";
import { stored } from "../src/stored";

test("a value too large to store is still held, and later ones are stored again", () => {
  const items = new Map<string, string>();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => items.get(key) ?? null,
    setItem(key: string, text: string) {
      if (text.length > 10) throw new DOMException("full", "QuotaExceededError");
      items.set(key, text);
    },
  });
  const draft = stored("draft", "");
  draft.value = "far too long to fit";
  expect(draft.value).toBe("far too long to fit");
  draft.value = "short";
  expect(stored("draft", "").value).toBe("short");
});
