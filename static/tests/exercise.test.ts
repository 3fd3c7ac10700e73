import { expect, test, vi } from "vitest";
import { type Box, hasOffsets, type Layout, readExercise } from "../src/typing/exercise";

vi.mock("../src/i18n", () => ({ t: (key: string) => key }));
vi.mock("../src/served", () => ({ served: { rules: { delta: { targets: "required" } } } }));

const HAN: Layout = { neuron: "column", offset_place: "first" };
const HAGAN: Layout = { neuron: "row", offset_place: "last" };
const EMPTY = { targets: "", hidden_weights: "", hidden_offsets: "", weights: "", offsets: "" };
const read = (texts: Partial<Record<Box, string>>, layout = HAN) =>
  readExercise({ inputs: "(1, 2) (3, 4) (5, 6)", ...EMPTY, ...texts }, "delta", layout);
const rows = JSON.parse;

test("targets in a line, or beside their inputs, go one to a sample", () => {
  expect(read({ targets: "1, -1, 1" }).targets).toEqual(rows("[[1],[-1],[1]]"));
  expect(read({ inputs: "p1 = [1; 2], t1 = 0, p2 = [3; 4], t2 = 1" }).targets).toEqual([[0], [1]]);
});

test("samples in columns are turned round when the targets say so", () => {
  const { inputs } = read({ inputs: "[1 3 5; 2 4 6]", targets: "1 0 1" });
  expect(inputs).toEqual(rows("[[1,2],[3,4],[5,6]]"));
});

test("the book decides a square matrix, and where an extra weight is the offset", () => {
  const square = { targets: "0 1; 1 0; 1 1", weights: "[1 2; 3 4]" };
  expect(read(square).layers[0]).toMatchObject({ weights: rows("[[1,3],[2,4]]"), square: true });
  expect(read(square, HAGAN).layers[0].weights).toEqual(rows("[[1,2],[3,4]]"));
  expect(hasOffsets(read(square))).toBe(false);
  const longer = { targets: "1 0 1", weights: "(7, 8, 9)T" };
  expect(read(longer).layers[0]).toMatchObject({ weights: [[8, 9]], offsets: [7] });
  expect(read(longer, HAGAN).layers[0]).toMatchObject({ weights: [[7, 8]], offsets: [9] });
});

test.each([
  [{ targets: "1 0 1 1" }, "target_count"],
  [{ targets: "1 0 1", weights: "1 2 3 4" }, "shape"],
  [{ targets: "1 0 1", weights: "1 2", offsets: "1 2" }, "offset_count"],
  [{ inputs: "x = (1, 2), w = (3, 4)" }, "names"],
])("%j does not fit", (texts, cause) => {
  expect(() => read(texts)).toThrow(`typing.${cause}`);
});
