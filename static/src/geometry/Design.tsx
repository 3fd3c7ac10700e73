import "./geometry.css";
import { useState } from "preact/hooks";
import { t } from "../i18n";
import { setWeights } from "../layered/changes";
import { currentFrame, currentSamples, pointing, sourcesOf } from "../layered/current";
import { neuronName, offsetSymbol, spotName } from "../layered/names";
import type { Point } from "../layered/plane/geometry";
import { readWeight } from "../layered/readings";
import { count, subscript } from "../numbers/format";
import { notice } from "../run/store";
import { NumberInput } from "../widgets/Fields";
import { Board } from "./Board";
import { Quiz } from "./Quiz";
import { canDrawRegions, RegionTools } from "./RegionTools";
import { addPoint, testPoints } from "./testPoints";

// Larger networks are edited in their diagram.
const MOST_NEURONS = 3;
const MOST_INPUTS = 4;

function Check() {
  const confusion = currentFrame().figures.train?.confusion;
  if (!confusion) return <p />;
  const total = confusion.flat().reduce((sum, cell) => sum + cell, 0);
  const right = confusion.reduce((sum, row, label) => sum + row[label], 0);
  const numbers = { right: count(right), total: count(total) };
  return (
    <p data-testid="design-check" aria-live="polite">
      <b>
        {right === total ? (
          <mark>{t("geometry.all_right", numbers)}</mark>
        ) : (
          t("geometry.some_right", numbers)
        )}
      </b>
    </p>
  );
}

function WeightFields() {
  const { layers } = currentFrame();
  const { weights } = layers[0];
  if (layers.length > 1 || weights.length > MOST_NEURONS || weights[0].length > MOST_INPUTS)
    return null;
  const sources = sourcesOf(layers[0]);
  return weights.map((_, neuron) => (
    <div key={neuron} class="design-weights">
      {weights.length > 1 && <b>{neuronName(0, neuron)}</b>}
      {sources.map((source) => {
        const spot = { layer: 0, neuron, source };
        return (
          <span key={source} {...pointing(spot)}>
            {source === null ? offsetSymbol() : `w${subscript(source + 1)}`}
            <NumberInput
              label={spotName(spot)}
              value={readWeight(spot).value}
              commit={(value: number) => setWeights([{ ...spot, value }])}
            />
          </span>
        );
      })}
    </div>
  ));
}

export function Design() {
  const [drawn, setPieces] = useState<Point[][] | null>(null);
  const pieces = canDrawRegions() ? drawn : null;
  const planar = currentSamples().inputs[0].length === 2;
  const pick = (point: Point) => {
    if (pieces) setPieces(pieces.with(-1, [...pieces[pieces.length - 1], point]));
    else notice.value = addPoint(point);
  };
  const hint = testPoints().length ? "predict_each" : planar ? "click_to_add" : "type_to_add";
  return (
    <div class="design">
      {planar && <Board pieces={pieces} onPick={pick} />}
      <div class="design-sheet">
        {pieces ? (
          <RegionTools pieces={pieces} change={setPieces} />
        ) : (
          <>
            <div class="caption">
              <Check />
              {canDrawRegions() && (
                <button type="button" class="link" onClick={() => setPieces([[]])}>
                  {t("geometry.draw")}
                </button>
              )}
            </div>
            <WeightFields />
            <p class="hint">{t(`geometry.${hint}`)}</p>
            <Quiz />
          </>
        )}
      </div>
    </div>
  );
}
