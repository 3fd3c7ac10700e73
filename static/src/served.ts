import type { Served } from "./generated/api";

/** What the server wrote into the page's shell. */
export const served: Served = JSON.parse(document.getElementById("served")?.textContent ?? "");
