import { useEffect, useState } from "preact/hooks";
import { api, messageOf } from "../api";
import { connected, notice } from "../run/store";
import type { Unit } from "./catalogue";

/** GET a path under /transfers; null asks nothing. The last reply stays until the next arrives. */
export function useCurves<Reply>(path: string | null): Reply | null {
  const [reply, setReply] = useState<Reply | null>(null);
  useEffect(() => {
    if (path === null) return setReply(null);
    if (!connected.value) return;
    const asking = new AbortController();
    api<Reply>(`/transfers${path}`, undefined, { signal: asking.signal }).then(
      setReply,
      (error) => {
        if (!asking.signal.aborted) notice.value = messageOf(error);
      },
    );
    return () => asking.abort();
  }, [path, connected.value]);
  return path === null ? null : reply;
}

export function curvePath({ transfer, ...unit }: Unit, more: Record<string, number>): string {
  const query = Object.entries({ ...unit, ...more }).map(([name, value]) => [name, `${value}`]);
  return `/${transfer}?${new URLSearchParams(query)}`;
}
