import { useEffect, useRef, useState } from "preact/hooks";
import { api, messageOf } from "../api";
import { language } from "../i18n";
import { connected, experiment, sessionId } from "./store";

interface Answer<Reply> {
  reply: Reply | null;
  error: string | null;
  /** The path that was answered, which trails the one asked for. */
  path: string | null;
}

/**
 * GET a path under this session, such as `/explanation?step=3`; null asks nothing.
 * One request is out at a time, and the last answer stays until the next arrives.
 */
export function useSessionReply<Reply>(path: string | null): Answer<Reply> {
  const [answer, setAnswer] = useState<Answer<Reply>>({ reply: null, error: null, path: null });
  const turn = useRef({ busy: false, next: null as string | null }).current;

  async function ask(): Promise<void> {
    turn.busy = true;
    while (turn.next !== null) {
      const asked = turn.next;
      turn.next = null;
      try {
        const reply = await api<Reply>(`/sessions/${sessionId.peek()}${asked}`);
        setAnswer({ reply, error: null, path: asked });
      } catch (error) {
        if (turn.next === null) setAnswer({ reply: null, error: messageOf(error), path: asked });
      }
    }
    turn.busy = false;
  }

  useEffect(() => {
    turn.next = connected.value ? path : null;
    if (!turn.busy) void ask();
  }, [path, experiment.value, language.value, connected.value]);
  return answer;
}
