import { TimeChart } from "../../figures/TimeChart";
import { currentFrame } from "../current";

export function ErrorChart() {
  const series = [{ name: "E", column: 0, now: currentFrame().error }];
  return <TimeChart name="error" label="E" yName="E" series={series} />;
}
