import { useState } from "preact/hooks";
import { messageOf } from "../api";

/** Runs what a button does, and keeps the message if it fails. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  async function run(action: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setProblem(null);
    await action().catch((error) => setProblem(messageOf(error)));
    setBusy(false);
  }
  return { busy, problem, run, forget: () => setProblem(null) };
}
