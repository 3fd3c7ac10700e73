// Large networks: each layer's weights, and under them their changes, with a row for each neuron.
import { type Box, Drawing, pointerAt, type Size } from "../../figures/Figure";
import { signedByte, signedPixels } from "../../figures/palette";
import { Raster } from "../../figures/Raster";
import { t } from "../../i18n";
import { brief } from "../../numbers/format";
import { revealed } from "../../run/transport";
import { currentFrame, pointed, type Spot, selected } from "../current";
import { neuronName, offsetSymbol } from "../names";
import { signalSymbol } from "../readings";
import { LayerControls } from "./LayerControls";
import { controlsHeight } from "./layout";
import { editWeight } from "./WeightEditor";

const [GAP, TITLE, STRIP] = [34, 22, 8];
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

interface HeatMap {
  layer: number;
  title: string;
  box: Box;
  rows: number[][];
  reach: number;
}

const reachOf = (values: number[]) =>
  values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
const pixelsOf = (values: number[], reach: number) =>
  signedPixels(
    values.map((value) => signedByte(value / (reach || 1))),
    "full",
  );
const joined = (rows: number[][], offsets: number[] | null) =>
  offsets ? rows.map((row, neuron) => [...row, offsets[neuron]]) : rows;

function Cursor({ layer, title, box, rows }: HeatMap) {
  const fanIn = currentFrame().layers[layer].weights[0].length;
  const [width, height] = [box.width / rows[0].length, box.height / rows.length];
  const at = pointed.value?.layer === layer ? pointed.value : null;
  const [row, column] = [at?.neuron ?? 0, at?.source === null ? fanIn : (at?.source ?? 0)];
  const spotAt = (down: number, across: number): Spot => {
    const source = Math.max(0, Math.min(Math.floor(across), rows[0].length - 1));
    const neuron = Math.max(0, Math.min(Math.floor(down), rows.length - 1));
    return { layer, neuron, source: source < fanIn ? source : null };
  };
  const under = (event: MouseEvent) => {
    const [x, y] = pointerAt(event);
    return spotAt((y - box.y) / height, (x - box.x) / width);
  };
  const point = (spot: Spot | null) => {
    pointed.value = spot;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (arrow) point(spotAt(row + arrow[0], column + arrow[1]));
    else if (event.key === "Enter") editWeight(spotAt(row, column), event.currentTarget as Element);
    else return;
    event.preventDefault();
  };
  const chosen = selected.value?.layer === layer ? selected.value.neuron : null;
  return (
    <>
      <rect
        class="heat-map"
        {...box}
        role="button"
        tabindex={0}
        aria-label={title}
        onPointerMove={(event) => point(under(event))}
        onPointerLeave={() => point(null)}
        onClick={(event) => editWeight(under(event), event)}
        onKeyDown={onKeyDown}
      />
      {chosen !== null && chosen < rows.length && (
        <rect class="heat-cursor" {...box} y={box.y + chosen * height} height={height} />
      )}
      {at && (
        <rect
          class="heat-cursor"
          x={box.x + column * width}
          y={box.y + row * height}
          width={at.source === undefined ? box.width : width}
          height={height}
        />
      )}
    </>
  );
}

export function HeatMaps({ sizes, size }: { sizes: number[]; size: Size }) {
  const { layers, record } = currentFrame();
  const shares = sizes.slice(0, -1).map((fanIn) => Math.sqrt(fanIn + 1));
  const unit = (size.width - GAP * layers.length) / shares.reduce((sum, share) => sum + share);
  const height = (size.height - controlsHeight() - 16) / 2 - TITLE;
  let x = 0;
  const maps = layers.flatMap(({ weights, offsets }, layer): HeatMap[] => {
    const box = { x, y: controlsHeight() + TITLE, width: unit * shares[layer], height };
    x += box.width + GAP;
    const [after, own] = [joined(weights, offsets), record?.layers[layer]];
    const zeros = () => after.map((row) => row.map(() => 0));
    const change = own ? joined(own.weight_change, own.offset_change) : zeros();
    const updated = revealed("update");
    const values = updated ? after : after.map((row, j) => row.map((w, i) => w - change[j][i]));
    const changes = updated ? change : zeros();
    return [
      { layer, title: t("layered.weights"), box, rows: values, reach: reachOf(values.flat()) },
      {
        layer,
        title: t("layered.changes"),
        box: { ...box, y: box.y + height + TITLE },
        rows: changes,
        reach: reachOf(changes.flat()),
      },
    ];
  });
  const tops = maps.filter((_, index) => index % 2 === 0);
  return (
    <>
      {maps.map(({ box, rows, reach }, index) => (
        <Raster
          key={index}
          class="sharp"
          box={box}
          columns={rows[0].length}
          pixels={pixelsOf(rows.flat(), reach)}
        />
      ))}
      {record &&
        maps.map(({ box, layer }, index) => {
          const values = record.layers[layer][index % 2 ? "signal" : "output"];
          const strip = { ...box, x: box.x + box.width + 4, width: STRIP };
          return (
            <Raster
              key={index}
              class="sharp"
              box={strip}
              columns={1}
              pixels={pixelsOf(values, reachOf(values))}
            />
          );
        })}
      <Drawing label={t("layered.network")}>
        {maps.map((map, index) => (
          <g key={index}>
            <text class="start" x={map.box.x} y={map.box.y - 6}>
              <tspan class="bold">{map.title}</tspan>
              <tspan class="soft">{` ±${brief(Number(map.reach.toPrecision(2)), 4)}`}</tspan>
            </text>
            <text class="soft" x={map.box.x + map.box.width + 4 + STRIP / 2} y={map.box.y - 6}>
              {record &&
                (index % 2 ? signalSymbol() : neuronName(map.layer, 0).replace(/[₀-₉]/g, ""))}
            </text>
            <Cursor {...map} />
          </g>
        ))}
        {tops.map(({ box, layer }) => (
          <g key={layer} transform={`translate(${box.x} ${size.height - 2})`}>
            <text class="start soft">{`${neuronName(layer - 1, 0)} … ${neuronName(layer - 1, sizes[layer] - 1)}`}</text>
            <text class="end soft" x={box.width}>
              {layers[layer].offsets && offsetSymbol()}
            </text>
          </g>
        ))}
      </Drawing>
      <LayerControls
        xs={tops.map(({ box }) => box.x + box.width / 2)}
        gap={unit * Math.min(...shares) + GAP}
        width={size.width}
      />
    </>
  );
}
