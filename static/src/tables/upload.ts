import { useEffect, useState } from "preact/hooks";
import { api, messageOf } from "../api";
import type { TablePreview } from "../generated/api";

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

export function upload<Reply>(route: string, file: File, choices: Choices): Promise<Reply> {
  const query = new URLSearchParams(Object.entries(choices).filter(([, v]) => v !== undefined));
  const body = file.slice(0, MOST_BYTES);
  return api(`/tables/${route}?${query}`, undefined, { method: "POST", body });
}

/** Choices that keep the previewed columns in their roles. */
export function rolesOf(columns: TablePreview["columns"]): Choices {
  const having = (role: string) =>
    columns.flatMap((column) => (column.role === role ? `#${column.position}` : [])).join();
  return { inputs: having("input"), targets: having("target") };
}

/** The last preview stays until the next arrives, so that a bad choice can be taken back. */
export function usePreview(file: File, choices: Choices) {
  const [preview, setPreview] = useState<TablePreview | null>(null);
  const [answer, setAnswer] = useState<{ to?: Choices; refusal?: string }>({});
  useEffect(() => {
    let wanted = true;
    upload<TablePreview>("preview", file, choices).then(
      (reply) => {
        if (!wanted) return;
        setPreview(reply);
        setAnswer({ to: choices });
      },
      (error) => wanted && setAnswer({ to: choices, refusal: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [file, choices]);
  return { preview, setPreview, refusal: answer.refusal, reading: answer.to !== choices };
}
