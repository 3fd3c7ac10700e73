import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Box, Drawing, type Size } from "../../figures/Figure";
import { Raster } from "../../figures/Raster";
import { t } from "../../i18n";
import { currentFrame, selected } from "../current";
import { mapPixels } from "../pictures";
import { Edges } from "./Edges";
import { LayerControls } from "./LayerControls";
import { layOutColumns, layOutEdges } from "./layout";
import { Neuron } from "./Neuron";

/** Whether some weights have no room for their numbers. */
export const crowded = signal(false);

/** It follows every frame by itself, while the numbers round it change more slowly. */
function ResponseMap({ unit, box }: { unit: number; box: Box }) {
  return (
    <Raster
      class="tile"
      box={box}
      columns={currentFrame().figures.map_size}
      pixels={mapPixels(unit)}
    />
  );
}

export function Diagram({ sizes, size }: { sizes: number[]; size: Size }) {
  const columns = layOutColumns(sizes, size);
  const chosen = (layer: number) =>
    selected.value?.layer === layer ? selected.value.neuron : null;
  const edges = columns
    .slice(1)
    .flatMap((to, layer) => layOutEdges(layer, columns[layer], to, size, chosen(layer)));
  const unlabelled = edges.some(({ label }) => !label);
  useEffect(() => {
    crowded.value = unlabelled;
    return () => {
      crowded.value = false;
    };
  }, [unlabelled]);
  const units = columns.flatMap((column, index) =>
    column.ys.map((y, neuron) => ({ column, y, spot: { layer: index - 1, neuron } })),
  );
  const gap = columns[1].x - columns[0].x;
  return (
    <>
      {units.map(({ column: { x, tile }, y }, unit) => (
        <ResponseMap
          key={unit}
          unit={unit}
          box={{ x: x - tile / 2, y: y - tile / 2, width: tile, height: tile }}
        />
      ))}
      <Drawing label={t("layered.network")}>
        <Edges edges={edges} />
        {units.map(({ column, spot }, unit) => (
          <Neuron key={unit} spot={spot} column={column} wide={gap > 230} />
        ))}
      </Drawing>
      <LayerControls xs={columns.slice(1).map(({ x }) => x)} gap={gap} width={size.width} />
    </>
  );
}
