import { Formula } from "../widgets/Formula";
import { blocksOf, type Span } from "./markup";

const CLOSING = /^[,.;:?!)，。；：？！、）]*/;

/** A number stays with its unit, and with the name that it is the value of. */
const tied = (text: string) =>
  text.replace(/(\d) (?=m[sV]\b)/g, "$1\u00a0").replaceAll(" = ", "\u00a0=\u00a0");

/** A formula stays on one line if it can, together with the punctuation after it. */
function inline(spans: Span[]) {
  return spans.map(({ kind, source, bold }, index) => {
    const next = spans[index + 1];
    const content =
      kind === "tex" ? (
        <span key={index} class="unbroken">
          <Formula tex={source} />
          {next?.kind === "text" && CLOSING.exec(next.source)?.[0]}
        </span>
      ) : (
        tied(source.replace(spans[index - 1]?.kind === "tex" ? CLOSING : "", ""))
      );
    return bold ? <b key={index}>{content}</b> : content;
  });
}

function Table({ rows: [heading = [], ...rows] }: { rows: Span[][][] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls by keyboard
    <div class="prose-table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {heading.map((cell, index) => (
              <th key={index}>{inline(cell)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, index) => (
                <td key={index}>{inline(cell)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Prose({ text, class: look = "" }: { text: string; class?: string }) {
  return (
    <div class={`prose ${look}`}>
      {blocksOf(text).map((block, index) =>
        "table" in block ? (
          <Table key={index} rows={block.table} />
        ) : (
          <p key={index}>{inline(block.paragraph)}</p>
        ),
      )}
    </div>
  );
}
