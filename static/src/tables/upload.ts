import { useState } from "preact/hooks";
import { api, type Wait } from "../api";
import type { TablePreview } from "../generated/api";
import { useLoaded } from "../waits";

/** The query parameters of /tables. */
export interface Choices {
  sheet?: string;
  header?: number;
  inputs?: string;
  targets?: string;
  task?: "classes" | "numbers";
  decimal?: string;
  bad_rows?: "skip";
}

// Enough for the server to see that a file is too large, without waiting for all of it.
const MOST_BYTES = 10 * 2 ** 20 + 1;

export function upload<Reply>(
  route: string,
  file: File,
  choices: Choices,
  wait: Wait,
): Promise<Reply> {
  const query = new URLSearchParams(Object.entries(choices).filter(([, v]) => v !== undefined));
  const body = file.slice(0, MOST_BYTES);
  return api(`/tables/${route}?${query}`, undefined, { ...wait, method: "POST", body });
}

/** Choices that keep the previewed columns in their roles. */
export function rolesOf(columns: TablePreview["columns"]): Choices {
  const having = (role: string) =>
    columns.flatMap((column) => (column.role === role ? `#${column.position}` : [])).join();
  return { inputs: having("input"), targets: having("target") };
}

/** The last preview stays until the next arrives, so that a bad choice can be taken back. */
export function usePreview(file: File, choices: Choices) {
  const { reply, problem, busy } = useLoaded(
    "waits.reading",
    (wait) => upload<TablePreview>("preview", file, choices, wait),
    [file, choices],
  );
  // A column's new role shows before the server has answered.
  const [recast, setRecast] = useState<{ of: TablePreview | null; preview: TablePreview }>();
  return {
    preview: recast?.of === reply ? recast.preview : reply,
    setPreview: (preview: TablePreview) => setRecast({ of: reply, preview }),
    refusal: problem,
    reading: busy,
  };
}
