// Whatever may keep the user waiting goes through here, and so shows progress and can be cancelled.
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Cancelled, messageOf, type Wait } from "./api";

export interface Shown {
  /** The catalogue key of what is being done. */
  label: string;
  /** The share that is done, or null where it cannot be counted. */
  done: number | null;
  /** Cancels the work, or dismisses the offer to try it again. */
  close: () => void;
  again?: () => void;
}

interface Options {
  /** Aborts when the answer is no longer wanted. */
  leaving?: AbortSignal;
  /** Offered after Cancel, for work that no button of its own would start again. */
  again?: () => void;
}

const QUIET_MILLISECONDS = 600;

export const waits = signal<ReadonlyMap<AbortController, Shown>>(new Map());

function show(key: AbortController, shown: Shown | null): void {
  if (!shown && !waits.peek().has(key)) return;
  const all = new Map(waits.peek());
  if (shown) all.set(key, shown);
  else all.delete(key);
  waits.value = all;
}

/** Does the work, which passes its `wait` to each request. Throws Cancelled if it is cancelled. */
export async function waiting<Result>(
  label: string,
  work: (wait: Wait) => Promise<Result>,
  { leaving, again }: Options = {},
): Promise<Result> {
  const control = new AbortController();
  let ended = false;
  const close = () => {
    if (ended) return show(control, null);
    report(null, "waits.stopping");
    control.abort(new Cancelled());
  };
  let now: Shown = { label, done: null, close };
  const report: Wait["report"] = (done, stage = label) => {
    now = { label: stage, done, close };
    if (waits.peek().has(control) && !control.signal.aborted) show(control, now);
  };
  const timer = setTimeout(() => control.signal.aborted || show(control, now), QUIET_MILLISECONDS);
  leaving?.addEventListener("abort", close);
  try {
    const result = await work({ signal: control.signal, report });
    show(control, null);
    return result;
  } catch (error) {
    const cancelled = control.signal.aborted;
    show(control, cancelled && again && !leaving?.aborted ? { ...now, label, again } : null);
    throw cancelled ? new Cancelled() : error;
  } finally {
    ended = true;
    clearTimeout(timer);
  }
}

/**
 * Loads whenever the inputs change; a null `load` asks nothing. Newer inputs cancel the work on
 * older ones, and the last reply stays until the next arrives.
 */
export function useLoaded<Reply>(
  label: string,
  load: ((wait: Wait) => Promise<Reply>) | null,
  inputs: unknown[],
  settleMilliseconds = 0,
) {
  const [answer, setAnswer] = useState<{ reply?: Reply; error?: unknown; to?: unknown[] }>({});
  const [round, setRound] = useState(0);
  const reload = () => setRound((count) => count + 1);
  const asked = [...inputs, round];
  useEffect(() => {
    if (!load) return;
    const control = new AbortController();
    const leaving = control.signal;
    const take = (outcome: typeof answer) =>
      leaving.aborted || setAnswer(({ reply }) => ({ reply, ...outcome, to: asked }));
    const ask = () =>
      waiting(label, load, { leaving, again: reload }).then(
        (reply) => take({ reply }),
        (error) => take({ error }),
      );
    const timer = setTimeout(ask, settleMilliseconds);
    return () => {
      clearTimeout(timer);
      control.abort();
    };
  }, asked);
  const { reply = null, error = null, to } = answer;
  const busy = !!load && !to?.every((input, index) => input === asked[index]);
  const problem = error && !(busy && error instanceof Cancelled) ? messageOf(error) : null;
  return { reply, error, problem, busy, reload };
}
