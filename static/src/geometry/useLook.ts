import { useRef } from "preact/hooks";
import { step } from "../run/store";
import { playing, revealed } from "../run/transport";
import { useSessionReply } from "../run/useSessionReply";

const MILLISECONDS_APART = 60;

/** Ask about the network as it is on screen; null asks nothing. In play, not on every frame. */
export function useLook<Reply>(route: string, query: [string, string | number][] | null) {
  const asked = useRef({ step: 0, at: 0 }).current;
  const now = performance.now();
  const due = !playing.value || now - asked.at > MILLISECONDS_APART;
  if (step.value !== asked.step && due) Object.assign(asked, { step: step.value, at: now });
  // The server answers at its cursor. Naming the step makes each step a new question.
  const when = `at=${asked.step}&before_update=${!revealed("update")}`;
  const pairs = query?.map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return useSessionReply<Reply>(pairs ? `/${route}?${[...pairs, when].join("&")}` : null);
}
