import { useEffect } from "preact/hooks";
import { readAddress } from "../links/address";
import { announce, open } from "../run/documents";
import { chosenTabs } from "../shell/features";
import { Workbench } from "../shell/Workbench";

const XOR = {
  seed: 2,
  data: { generator: { name: "xor" } },
  network: { layers: [2, 1].map((size) => ({ size, transfer: "sigmoid" })) },
  learning: { rule: "backprop", rate: 2 },
  stop: { epochs: 5000, error: 0.005 },
};

async function openFromAddress(): Promise<void> {
  const { experiment, step, tabs } = location.hash
    ? await readAddress(location.hash)
    : { experiment: XOR, step: 0, tabs: {} };
  chosenTabs.value = tabs ?? {};
  await announce(open(experiment, step));
}

export function Home() {
  useEffect(() => void openFromAddress(), []);
  return <Workbench />;
}
