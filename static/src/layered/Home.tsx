import { useLayoutEffect } from "preact/hooks";
import { begin } from "../links/addressBar";
import { open } from "../run/documents";
import { Workbench } from "../shell/Workbench";

const XOR = {
  seed: 2,
  data: { generator: { name: "xor" } },
  network: { layers: [2, 1].map((size) => ({ size, transfer: "sigmoid" })) },
  learning: { rule: "backprop", rate: 2 },
  stop: { epochs: 5000, error: 0.005 },
};

export function Home() {
  useLayoutEffect(() => void begin(() => open(XOR)), []);
  return <Workbench />;
}
