import { useLayoutEffect } from "preact/hooks";
import { begin } from "../links/addressBar";
import { open } from "../run/documents";
import { served } from "../served";
import { Workbench } from "../shell/Workbench";

export function Home() {
  useLayoutEffect(() => void begin(() => open(served.first_experiment)), []);
  return <Workbench />;
}
