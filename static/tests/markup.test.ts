import { expect, test } from "vitest";
import { blocksOf, spansOf } from "../src/lessons/markup";

const text = (source: string, bold = false) => ({ kind: "text", source, bold });
const tex = (source: string, bold = false) => ({ kind: "tex", source, bold });

test("bold may hold TeX, and TeX may hold stars", () => {
  expect(spansOf("a **b $x$** $j^{**}$")).toEqual([
    text("a "),
    text("b ", true),
    tex("x", true),
    text(" "),
    tex("j^{**}"),
  ]);
});

test("marks that are escaped or never closed stay as typed", () => {
  const spans = spansOf(String.raw`\$1 and \$2, 2**3 and $4`);
  expect(spans.map((span) => span.source).join("")).toBe("$1 and $2, 2**3 and $4");
  expect(spans.every((span) => span.kind === "text" && !span.bold)).toBe(true);
});

test("a table keeps bars inside TeX and empty cells, and drops its rule", () => {
  expect(blocksOf("One\n \n|| b |\n|---|:--|\n| $|x|$ | - |\n")).toEqual([
    { paragraph: [text("One")] },
    {
      table: [
        [[], [text("b")]],
        [[tex("|x|")], [text("-")]],
      ],
    },
  ]);
});
