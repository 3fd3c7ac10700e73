import { t } from "../i18n";
import { exact } from "../numbers/format";
import { Select } from "../widgets/Fields";
import { CATALOGUE, type Unit } from "./catalogue";

const SCALES = [
  0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 8, 10,
];
const MARGINS = [0, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3];

interface SliderProps {
  label: string;
  stops: number[];
  value: number;
  commit: (value: number) => void;
}

export function Slider({ label, stops, value, commit }: SliderProps) {
  return (
    <label class="transfer-slider">
      {label}
      <input
        type="range"
        max={stops.length - 1}
        value={stops.filter((stop) => stop < value).length}
        aria-label={label}
        aria-valuetext={exact(value)}
        onInput={(event) => commit(stops[event.currentTarget.valueAsNumber])}
      />
      <b>{exact(value)}</b>
    </label>
  );
}

/** The settings that change this function's shape. */
export function Parameters({ unit, change }: { unit: Unit; change: (unit: Unit) => void }) {
  const { scale } = CATALOGUE[unit.transfer];
  if (scale) {
    const kind = { T: "temperature", x_c: "corner" }[scale] ?? "scale";
    return (
      <Slider
        label={t(`transfers.${kind}`)}
        stops={SCALES}
        value={unit.scale}
        commit={(value) => change({ ...unit, scale: value })}
      />
    );
  }
  const levels = ["high", "low", "zero"] as const;
  return (
    <>
      <Slider
        label={t("transfers.margin")}
        stops={MARGINS}
        value={unit.margin}
        commit={(margin) => change({ ...unit, margin })}
      />
      <Select
        label={t("transfers.at_zero")}
        value={unit.at_zero}
        options={levels.map((level) => [level, t(`transfers.at_zero_${level}`)])}
        commit={(at_zero) => change({ ...unit, at_zero })}
      />
    </>
  );
}
