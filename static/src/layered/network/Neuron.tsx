import { asButton } from "../../figures/Figure";
import { phase } from "../../run/store";
import { currentScene, pointed, pointing, type Spot, sameSpot, selected } from "../current";
import { neuronName, offsetSymbol } from "../names";
import { readableFrame } from "../readable";
import { readNeuron, readWeight, shown, signalSymbol } from "../readings";
import { changeNote, WeightText, WeightTitle, weightButton } from "./Edges";
import type { Column } from "./layout";

const LINE = 14;

function Offset({ spot, column, wide }: { spot: Spot; column: Column; wide: boolean }) {
  const reading = readWeight(spot);
  const { tile, lines } = column;
  const lit = sameSpot(pointed.value, spot) ? "lit" : "";
  if (lines < 2) {
    const sign = reading.value > 0 ? "positive" : reading.value < 0 ? "negative" : "";
    const length = 2 + (tile - 2) * Math.min(1, Math.abs(reading.value) / 3);
    return (
      <g class={`offset ${lit}`} {...weightButton(spot)}>
        <WeightTitle spot={spot} reading={reading} />
        <rect x={-tile / 2} y={tile / 2} width={tile} height={6} />
        <path
          class={`edge ${sign}`}
          d={`M${-length / 2} ${tile / 2 + 3.5}h${length}`}
          stroke-width={3}
        />
      </g>
    );
  }
  const width = wide ? 124 : 68;
  const note = changeNote(reading);
  const ownLine = lines >= 3;
  return (
    <g class={`offset haloed ${lit}`} {...weightButton(spot)}>
      <WeightTitle spot={spot} reading={reading} />
      <rect
        x={-width / 2}
        y={tile / 2 + 2}
        width={width}
        height={LINE * (ownLine ? 2 : 1) + 1}
        rx={4}
      />
      <text y={tile / 2 + LINE}>
        <tspan class="soft">{`${offsetSymbol()} `}</tspan>
        <WeightText reading={reading} both={wide && ownLine} />
        {!ownLine && (
          <tspan class="soft">{reading.change ? ` ${wide ? note : note[0]}` : ""}</tspan>
        )}
      </text>
      <text class="change soft" y={tile / 2 + 2 * LINE - 1}>
        {ownLine && note}
      </text>
    </g>
  );
}

interface Props {
  spot: Spot;
  column: Column;
  /** Whether there is room across for a value before and after. */
  wide: boolean;
}

/** A neuron's frame and numbers. Its map is a raster underneath. */
export function Neuron({ spot, column, wide }: Props) {
  const { tile, lines } = column;
  const { output, signal, target } = readNeuron(spot);
  const { layers, record } = readableFrame();
  const name = neuronName(spot.layer, spot.neuron);
  const title = output === undefined ? name : `${name} = ${shown(output)}`;
  const overhangs = spot.layer < 0 && name.length > 4;
  const judged = phase.value === "error" && spot.layer === layers.length - 1;
  const won = spot.layer === 0 && record?.winner === spot.neuron;
  const lit = sameSpot(pointed.value, spot) || judged || won;
  const chosen = selected.value?.layer === spot.layer && selected.value.neuron === spot.neuron;
  const hasOffset = spot.layer >= 0 && layers[spot.layer].offsets !== null;
  const signalling = signal !== undefined && (judged || phase.value === "backward");
  // With no line of its own, the signal takes the offset's while it is the news.
  const signalLine = lines >= 4 && hasOffset ? 3 : lines >= 2 && (!hasOffset || signalling) ? 1 : 0;
  const choose = () => {
    selected.value = chosen ? null : spot;
  };
  return (
    <g
      class="neuron"
      transform={`translate(${column.x} ${column.ys[spot.neuron]})`}
      data-neuron={`${spot.layer},${spot.neuron}`}
    >
      {lit && (
        <rect
          class="glow"
          x={-tile / 2 - 2}
          y={-tile / 2 - 2}
          width={tile + 4}
          height={tile + 4}
          rx={tile * 0.22}
        />
      )}
      <rect
        class={`frame ${chosen ? "chosen" : ""}`}
        x={-tile / 2}
        y={-tile / 2}
        width={tile}
        height={tile}
        rx={tile * 0.18}
        {...asButton(title, choose)}
        {...pointing(spot)}
      />
      {lines >= 1 && (
        <text
          class={`output bold haloed ${overhangs ? "start" : ""}`}
          x={overhangs ? -column.x : 0}
          y={-tile / 2 - 5}
        >
          {title}
        </text>
      )}
      {lines === 0 && spot.layer < 0 && (
        <text class="end" x={-tile / 2 - 4} y={4}>
          {name}
        </text>
      )}
      {lines >= (hasOffset ? 5 : 3) && target !== undefined && (
        <text
          class="soft haloed"
          y={-tile / 2 - 5 - LINE}
        >{`${currentScene().symbols.target} = ${shown(target)}`}</text>
      )}
      {hasOffset && signalLine !== 1 && (
        <Offset spot={{ ...spot, source: null }} column={column} wide={wide} />
      )}
      {signalLine > 0 && signal !== undefined && (
        <text
          class={`signal haloed ${signalling ? "bold" : "soft"}`}
          y={tile / 2 + LINE * signalLine}
        >
          {`${signalSymbol()} = ${shown(signal)}`}
        </text>
      )}
    </g>
  );
}
