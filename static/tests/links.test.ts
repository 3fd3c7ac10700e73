import { expect, test } from "vitest";
import { readAddress, writeAddress } from "../src/links/address";
import { brokenLock, LOCKABLE } from "../src/links/restrictions";

const layer = { size: 1, transfer: "sigmoid", weights: null };
const base = {
  model: "layered",
  seed: 0,
  data: { inputs: [[0]] },
  network: { offset: "bias", layers: [layer] },
  learning: { rate: 1 },
  edits: [],
};
const withLayer = (changes: object) => ({
  network: { ...base.network, layers: [{ ...layer, ...changes }] },
});

test("an address reads back, and says so wherever it is cut", async () => {
  const linked = { experiment: { ...base, title: "异或" }, step: 12 };
  const hash = await writeAddress(linked);
  expect(await readAddress(`${hash}).`)).toEqual(linked);
  for (let length = 1; length < hash.length; length++) {
    await expect(readAddress(hash.slice(0, length))).rejects.toThrow("links.cut_short");
  }
});

test("an address that unpacks to too much is refused", async () => {
  const hash = await writeAddress({ experiment: { title: " ".repeat(17e6) } });
  await expect(readAddress(hash)).rejects.toThrow("links.too_large");
});

test.each([
  ["data", { data: { inputs: [[1]] } }],
  ["network", withLayer({ transfer: "tanh" })],
  ["weights", withLayer({ weights: [[1]] })],
  ["weights", { seed: 1 }],
  ["weights", { edits: [{ kind: "cut" }] }],
  ["learning", { edits: [{ kind: "rate" }] }],
  ["learning", { stop: { steps: 3 } }],
])("only the %s lock refuses %j", (lock, changes) => {
  const changed = structuredClone({ ...base, ...changes });
  expect(LOCKABLE.filter((name) => brokenLock([name], base, changed))).toEqual([lock]);
});

test("any lock holds the whole of another model", () => {
  const cell = { model: "cell", threshold: -55 };
  expect(brokenLock(["data"], cell, { ...cell })).toBeUndefined();
  expect(brokenLock(["data"], cell, base)).toBe("all");
});
