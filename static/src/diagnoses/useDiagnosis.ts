import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import type { Diagnosis } from "../generated/api";
import { language } from "../i18n";
import { curve, experiment, frame, scene, sessionId, step } from "../run/store";
import { playing } from "../run/transport";
import { waiting } from "../waits";

// Someone who is stepping through the first epochs is left to find out for themselves.
const FIRST_EPOCHS = 3;
const REST_MILLISECONDS = { paused: 400, playing: 2000 };
const STALLED = 0.9;

function hasStalled(): boolean {
  const { rows, stride } = curve.value;
  const last = Math.min(rows.length - 1, Math.floor(step.value / stride));
  const [earlier, now] = [rows[last >> 1]?.[0], rows[last]?.[0]];
  return !!earlier && !!now && now > STALLED * earlier;
}

/** Changes when it is worth asking again: at rest, or each time a stalled run's length doubles. */
const occasion = computed(() => {
  const young = step.value < FIRST_EPOCHS * (scene.value?.epoch_steps ?? 1);
  if (young && frame.value?.status === "ready") return null;
  if (!playing.value) return `step ${step.value}`;
  return hasStalled() ? `stalled ${Math.floor(Math.log2(step.value))}` : null;
});

/** The latest diagnosis of the document on screen. Trials cost the server, so it asks seldom. */
export function useDiagnosis(): Diagnosis | null {
  const [answer, setAnswer] = useState<{ about: unknown; diagnosis: Diagnosis } | null>(null);
  const [about, asked] = [experiment.value, occasion.value];
  useEffect(() => {
    if (!asked) return setAnswer(null);
    const leaving = new AbortController();
    const query = playing.peek() ? "" : `?step=${step.peek()}`;
    const ask = () =>
      waiting(
        "waits.diagnosing",
        (wait) =>
          api<Diagnosis>(`/sessions/${sessionId.peek()}/diagnosis${query}`, undefined, wait),
        { leaving: leaving.signal },
      ).then(
        (diagnosis) => setAnswer({ about, diagnosis }),
        // Nobody asked for this advice, so its failure is not worth an alarm.
        () => leaving.signal.aborted || setAnswer(null),
      );
    const timer = setTimeout(ask, REST_MILLISECONDS[playing.peek() ? "playing" : "paused"]);
    return () => {
      clearTimeout(timer);
      leaving.abort();
    };
  }, [about, asked, language.value]);
  return asked && answer?.about === about ? answer.diagnosis : null;
}
