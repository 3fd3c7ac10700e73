import "./transfers.css";
import { useEffect, useState } from "preact/hooks";
import { Drawing, Figure } from "../figures/Figure";
import type { TransferCurve } from "../generated/api";
import { t } from "../i18n";
import { restartWith } from "../layered/changes";
import {
  currentExperiment,
  currentFrame,
  currentScene,
  pointed,
  selected,
} from "../layered/current";
import { neuronName } from "../layered/names";
import { shown } from "../layered/readings";
import { withLayer, withTransfer } from "../layered/reshape";
import { tabSettings } from "../lessons/tabSettings";
import { exact, subscript } from "../numbers/format";
import { announce } from "../run/documents";

import { Select } from "../widgets/Fields";
import { Formula } from "../widgets/Formula";
import { CurvePlot, type Mark } from "./CurvePlot";
import { CATALOGUE, type Unit, unitOf } from "./catalogue";
import { Gallery } from "./Gallery";
import { Parameters, Slider } from "./Parameters";
import { curvePath, useCurves } from "./useCurves";

const REACHES = [2, 6, 12, 30];
const DRAWS = [1, 5, 10, 20, 50, 100, 300, 1000];
const MOST_MARKS = 64;

function marksOf(layer: number): Mark[] {
  const record = currentFrame().record?.layers[layer];
  // A softmax output depends on the other neurons too, so it lies on no one curve.
  if (!record || currentExperiment().network.layers[layer].transfer === "softmax") return [];
  return record.net.slice(0, MOST_MARKS).map((net, neuron) => ({
    spot: { layer, neuron },
    net,
    output: record.output[neuron],
    slope: record.slope?.[neuron],
  }));
}

function adopt({ transfer, ...shape }: Unit, depth: number) {
  return announce(
    restartWith((document) => withLayer(withTransfer(document, depth, transfer), depth, shape)),
  );
}

function Definition({ unit: { transfer } }: { unit: Unit }) {
  const { output, slope, scale } = CATALOGUE[transfer];
  const { net } = currentScene().symbols;
  const formulas = [
    output && `${transfer === "stochastic" ? "P(o = 1)" : "o"} = ${output}`,
    slope && `f' = ${slope}/${scale}`,
    scale && `u = \\mathrm{${net}}/${scale}`,
  ];
  return (
    <div class="transfer-definition">
      <p>
        <b>{t(`names.transfer_${transfer}`)}</b>
        {formulas.map((formula) => formula && <Formula key={formula} tex={formula} />)}
      </p>
      <p class="hint">{t(`transfers.about_${transfer}`)}</p>
    </div>
  );
}

function ThisStep({ mark, depth }: { mark: Mark | undefined; depth: number }) {
  if (!mark) return <p>{currentFrame().step ? "" : t("transfers.step_to_mark")}</p>;
  const { symbols } = currentScene();
  const { layers } = currentExperiment().network;
  const index = layers[depth].size > 1 ? subscript(mark.spot.neuron + 1) : "";
  const numbers = [
    [symbols.net + index, mark.net],
    [neuronName(depth, mark.spot.neuron), mark.output],
    ["f′", mark.slope],
  ] as const;
  const parts = numbers.flatMap(([name, value]) =>
    value === undefined ? [] : `${name} = ${shown(value)}`,
  );
  return (
    <p class="transfer-reading" data-testid="marked">
      {t("transfers.this_step")} <mark>{parts.join(" · ")}</mark>
    </p>
  );
}

/** Shows a layer's own function. Trying another changes nothing until it is adopted. */
export function Transfers() {
  const { network, seed } = currentExperiment();
  const [wantedDepth, setDepth] = useState(0);
  const [tried, setTried] = useState<Unit | null>(null);
  const [reach, setReach] = useState(6);
  const [draws, setDraws] = useState(20);
  const [redraws, setRedraws] = useState(0);
  const depth = Math.min(wantedDepth, network.layers.length - 1);
  const own = unitOf(network.layers[depth]);
  // A preview ends when the layer changes, and when a lesson runs a prompt.
  useEffect(() => setTried(null), [JSON.stringify(own), depth, tabSettings.value]);

  const trying = !!tried && JSON.stringify(tried) !== JSON.stringify(own);
  const steepness = currentFrame().record?.steepness ?? 1;
  const inUse = { ...own, scale: Math.min(own.scale * steepness, 1e6) };
  const unit = trying ? tried : inUse;
  const { twin } = CATALOGUE[unit.transfer];
  const reshaped = trying && tried.transfer === own.transfer;
  const compared = reshaped ? inUse : twin && { ...unit, transfer: twin };
  const sampling = { reach, draws, seed: (seed + redraws) % 2 ** 53 };
  const curve = useCurves<TransferCurve>(curvePath(unit, sampling));
  const other = useCurves<TransferCurve>(compared ? curvePath(compared, { reach }) : null);
  const marks = !trying || reshaped ? marksOf(depth) : [];
  const focus = [pointed.value, selected.value].find((spot) => spot?.layer === depth);
  const chief = marks[focus?.neuron ?? 0];
  return (
    <>
      <Gallery chosen={unit.transfer} choose={(transfer) => setTried({ ...own, transfer })} />
      <Definition unit={unit} />
      <Figure name="transfer">
        {(size) => (
          <Drawing label={t("transfers.figure", { name: t(`names.transfer_${unit.transfer}`) })}>
            {curve && (
              <CurvePlot
                size={size}
                curve={curve}
                other={other}
                otherName={reshaped ? t("transfers.in_use") : twin && CATALOGUE[twin].nickname}
                marks={marks}
                chief={chief}
              />
            )}
          </Drawing>
        )}
      </Figure>
      <div class="caption transfer-controls">
        <Parameters unit={unit} change={setTried} />
        {unit.transfer === "stochastic" && (
          <>
            <Slider label={t("transfers.draws")} stops={DRAWS} value={draws} commit={setDraws} />
            <button type="button" class="link" onClick={() => setRedraws(redraws + 1)}>
              {t("transfers.redraw")}
            </button>
          </>
        )}
      </div>
      <div class="caption">
        {trying ? (
          <p>
            {t("transfers.trying")}{" "}
            <button type="button" class="link" onClick={() => adopt(tried, depth)}>
              {t("transfers.adopt")}
            </button>
            {" · "}
            <button type="button" class="link" onClick={() => setTried(null)}>
              {t("transfers.go_back")}
            </button>
          </p>
        ) : (
          <ThisStep mark={chief} depth={depth} />
        )}
        {network.layers.length > 1 && (
          <Select
            label={t("transfers.layer")}
            value={depth}
            options={network.layers.map((_, i) => [i, t("transfers.layer_n", { n: i + 1 })])}
            commit={setDepth}
          />
        )}
        <Select
          label={t("transfers.reach")}
          value={reach}
          options={REACHES.map((value) => [
            value,
            `${currentScene().symbols.net} ±${exact(value)}`,
          ])}
          commit={setReach}
        />
      </div>
    </>
  );
}
