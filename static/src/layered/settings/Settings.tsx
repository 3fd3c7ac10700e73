import "./settings.css";
import { partsOf } from "../../shell/features";
import { Slot } from "../../shell/Slot";

export function Settings() {
  return <Slot parts={partsOf("settings")} />;
}
