import { exchange, type Report } from "./exchange";
import type { Problem } from "./generated/api";
import { language, t } from "./i18n";

/** The path prefix under which this Neurostep is served. */
export const ROOT = document.documentElement.dataset.root ?? "";

export class Refused extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export class Cancelled extends Error {}

/** What `waiting` hands to its work. Given to a request, it reports on that and can stop it. */
export interface Wait {
  signal: AbortSignal;
  report: Report;
}
type Asking = RequestInit & Partial<Wait>;

export function apiUrl(path: string): URL {
  const url = new URL(`${ROOT}/api/v1${path}`, location.href);
  url.searchParams.set("lang", language.value);
  return url;
}

/** A GET, or with a body a POST. Throws Refused if the server says no. */
export async function request(path: string, body?: unknown, init?: Asking): Promise<Response> {
  const post = { method: "POST", headers: { "content-type": "application/json" } };
  const options = body === undefined ? {} : { ...post, body: JSON.stringify(body) };
  const response = await exchange(apiUrl(path), { ...options, ...init }, init?.report);
  if (response.headers.get("content-type") === "application/problem+json") {
    throw new Refused(await response.json());
  }
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

export async function api<Reply>(path: string, body?: unknown, init?: Asking): Promise<Reply> {
  return (await request(path, body, init)).json();
}

export function messageOf(error: unknown): string {
  if (error instanceof Cancelled) return t("waits.cancelled");
  return error instanceof Refused ? error.message : t("shell.unreachable");
}
