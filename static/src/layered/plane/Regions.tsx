import type { Box } from "../../figures/Figure";
import { Raster } from "../../figures/Raster";
import { currentFrame } from "../current";
import { regionPixels } from "../pictures";

/** The network's answer over the whole plane, as a layer under a drawing. */
export function Regions({ box }: { box: Box }) {
  return <Raster box={box} columns={currentFrame().figures.picture_size} pixels={regionPixels()} />;
}
