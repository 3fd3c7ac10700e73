import { t } from "../i18n";
import { currentScene } from "../layered/current";
import { exact, subscript } from "../numbers/format";
import type { Exercise } from "./exercise";

const MOST_ROWS = 8;
const numbered = (symbol: string, row: number[] = []) =>
  row.map((_, index) => symbol + (row.length > 1 ? subscript(index + 1) : ""));

interface TableProps {
  caption: string;
  /** Side by side: each symbol with its rows. */
  parts: [string, number[][] | null][];
}

function Table({ caption, parts }: TableProps) {
  const rows = (parts.find(([, own]) => own)?.[1] ?? []).map((_, index) =>
    parts.flatMap(([, own]) => own?.[index] ?? []),
  );
  return (
    <table class="numbers">
      <caption>{caption}</caption>
      <thead>
        <tr>
          {parts
            .flatMap(([symbol, own]) => numbered(symbol, own?.[0]))
            .map((name) => (
              <th key={name}>{name}</th>
            ))}
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, MOST_ROWS).map((row, index) => (
          <tr key={index}>
            {row.map((value, column) => (
              <td key={column}>{exact(value)}</td>
            ))}
          </tr>
        ))}
        {rows.length > MOST_ROWS && (
          <tr>
            <td>⋮</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

/** What was understood. `offset` is the offsets' symbol. */
export function Preview({ exercise, offset }: { exercise: Exercise; offset: string }) {
  const { inputs, targets, layers } = exercise;
  const { input, target } = currentScene().symbols;
  return (
    <>
      <Table
        caption={t("typing.samples", { count: inputs.length })}
        parts={[
          [input, inputs],
          [target, targets],
        ]}
      />
      {layers.map(({ size, weights, offsets }, index) => {
        const name = t(index < layers.length - 1 ? "typing.hidden" : "typing.output", { size });
        const caption = t(weights ? "typing.per_row" : "typing.drawn", { name });
        return weights || offsets ? (
          <Table
            key={name}
            caption={caption}
            parts={[
              ["w", weights],
              [offset, offsets?.map((value) => [value]) ?? null],
            ]}
          />
        ) : (
          <p key={name}>{caption}</p>
        );
      })}
    </>
  );
}
