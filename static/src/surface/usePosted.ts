import { useEffect, useState } from "preact/hooks";
import { api, messageOf } from "../api";
import { language } from "../i18n";
import { connected } from "../run/store";

interface Answer<Body, Reply> {
  reply: Reply | null;
  error: string | null;
  /** The body that was answered, which trails the one asked. */
  body: Body | null;
}

const SETTLE_MILLISECONDS = 60;

/**
 * POST a body whenever it is a new object; null asks nothing. A newer body cancels the work on
 * an older one, and the last answer stays until the next arrives.
 */
export function usePosted<Reply, Body = object>(path: string, body: Body | null) {
  const [answer, setAnswer] = useState<Answer<Body, Reply>>({
    reply: null,
    error: null,
    body: null,
  });
  useEffect(() => {
    if (!body || !connected.value) return;
    const control = new AbortController();
    const timer = setTimeout(async () => {
      try {
        const reply = await api<Reply>(path, body, { signal: control.signal });
        setAnswer({ reply, error: null, body });
      } catch (error) {
        if (!control.signal.aborted) setAnswer({ reply: null, error: messageOf(error), body });
      }
    }, SETTLE_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      control.abort();
    };
  }, [path, body, language.value, connected.value]);
  return answer;
}
