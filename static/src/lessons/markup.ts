// A lesson's small markup, parsed into data so that nothing in it can become HTML.

export interface Span {
  kind: "text" | "tex";
  source: string;
  bold: boolean;
}
export type Block = { paragraph: Span[] } | { table: Span[][][] };

const TEX = String.raw`\$(?:\\.|[^$\\])+\$`;
const MARK = new RegExp(String.raw`(\\\$|\*\*|${TEX})`);
const CELL = new RegExp(String.raw`\|((?:\\\$|${TEX}|[^|])*)(?=\|)`, "g");

export function spansOf(text: string): Span[] {
  const pieces = text.split(MARK);
  const spans: Span[] = [];
  let bold = false;
  pieces.forEach((piece, index) => {
    if (piece === "**" && (bold || pieces.includes("**", index + 1))) bold = !bold;
    else if (piece === "\\$") spans.push({ kind: "text", source: "$", bold });
    else if (index % 2 && piece !== "**")
      spans.push({ kind: "tex", source: piece.slice(1, -1), bold });
    else if (piece) spans.push({ kind: "text", source: piece, bold });
  });
  return spans;
}

function cellsOf(row: string): Span[][] {
  const closed = row.endsWith("|") ? row : `${row}|`;
  return [...closed.matchAll(CELL)].map(([, cell]) => spansOf(cell.trim()));
}

function blockOf(source: string): Block {
  const lines = source.split("\n").map((line) => line.trim());
  if (!lines.every((line) => line.startsWith("|"))) return { paragraph: spansOf(source) };
  const rows = lines.filter((line) => !/^[|:\s]*--[-|:\s]*$/.test(line));
  return { table: rows.map(cellsOf) };
}

export function blocksOf(text: string): Block[] {
  const sources = text.split(/\n\s*\n/).map((source) => source.trim());
  return sources.filter(Boolean).map(blockOf);
}
