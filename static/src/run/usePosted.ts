import { api, type Wait } from "../api";
import { language } from "../i18n";
import { useLoaded } from "../waits";
import { connected } from "./store";

const SETTLE_MILLISECONDS = 60;

/** POST a body whenever it is a new object; null asks nothing. */
export function usePosted<Reply>(label: string, path: string, body: object | null) {
  const post = (wait: Wait) => api<Reply>(path, body, wait);
  const inputs = [path, body, language.value, connected.value];
  const loaded = useLoaded(
    label,
    body && connected.value ? async (wait) => ({ reply: await post(wait), body }) : null,
    inputs,
    SETTLE_MILLISECONDS,
  );
  return {
    reply: loaded.error ? null : (loaded.reply?.reply ?? null),
    error: loaded.problem,
    /** The body that was answered, which trails the one asked. */
    body: loaded.error && !loaded.busy ? body : loaded.reply?.body,
  };
}
