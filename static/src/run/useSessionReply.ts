import { useEffect, useRef, useState } from "preact/hooks";
import { api, messageOf } from "../api";
import { language } from "../i18n";
import { waiting } from "../waits";
import { connected, experiment, sessionId } from "./store";

interface Answer<Reply> {
  reply: Reply | null;
  error: string | null;
  /** The path that was answered, which trails the one asked for. */
  path: string | null;
}

/**
 * GET a path under this session, such as `/explanation?step=3`; null asks nothing.
 * The last answer stays until the next arrives. Unlike `useLoaded`, a new question waits for the
 * one that is out: during play, cancelling each for the next would leave all unanswered.
 */
export function useSessionReply<Reply>(path: string | null): Answer<Reply> {
  const [answer, setAnswer] = useState<Answer<Reply>>({ reply: null, error: null, path: null });
  const turn = useRef({
    busy: false,
    next: null as string | null,
    control: new AbortController(),
  }).current;

  async function ask(): Promise<void> {
    turn.busy = true;
    while (turn.next !== null) {
      const asked = turn.next;
      turn.next = null;
      // This withdraws any offer to try the last question again.
      turn.control.abort();
      turn.control = new AbortController();
      const again = () => want(asked);
      try {
        const reply = await waiting(
          "waits.working",
          (wait) => api<Reply>(`/sessions/${sessionId.peek()}${asked}`, undefined, wait),
          { leaving: turn.control.signal, again },
        );
        setAnswer({ reply, error: null, path: asked });
      } catch (error) {
        if (turn.next === null) setAnswer({ reply: null, error: messageOf(error), path: asked });
      }
    }
    turn.busy = false;
  }

  function want(next: string | null): void {
    turn.next = next;
    if (!turn.busy) void ask();
  }

  useEffect(
    () => want(connected.value ? path : null),
    [path, experiment.value, language.value, connected.value],
  );
  useEffect(
    () => () => {
      want(null);
      turn.control.abort();
    },
    [],
  );
  return answer;
}
