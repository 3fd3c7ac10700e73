import { useEffect } from "preact/hooks";
import { readAddress } from "../links/address";
import { announce, open } from "../run/documents";
import { chosenTabs } from "../shell/features";
import { Workbench } from "../shell/Workbench";

const XOR = {
  data: { generator: { name: "xor" } },
  network: {
    layers: [
      { size: 2, transfer: "sigmoid" },
      { size: 1, transfer: "sigmoid" },
    ],
  },
  learning: { rule: "backprop", rate: 2 },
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
