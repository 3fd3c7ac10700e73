// A self-contained link: #<version>.<base64url of the deflated JSON>.
import type { PanelName } from "../shell/features";

export interface Linked {
  experiment: object;
  step: number;
  tabs?: Partial<Record<PanelName, string>>;
}

export async function readAddress(hash: string): Promise<Linked> {
  const base64 = hash.slice("#1.".length).replaceAll("-", "+").replaceAll("_", "/");
  const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}
