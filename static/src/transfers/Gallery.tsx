import { scaleLinear } from "d3-scale";
import { linePath } from "../figures/marks";
import type { TransferCurve } from "../generated/api";
import { t } from "../i18n";
import type { Transfer } from "../layered/reshape";
import { IN_THE_COURSE } from "./catalogue";
import { useCurves } from "./useCurves";

const x = scaleLinear([-3, 3], [2, 38]);
const y = scaleLinear([-1, 1], [26, 4]);

function Sketch({ curve: { nets, outputs, firing } }: { curve: TransferCurve }) {
  return (
    <svg viewBox="0 0 40 30" aria-hidden="true">
      <path class="cross" d="M2 15h36M20 2v26" />
      <path
        class={firing ? "chance" : ""}
        d={linePath(nets.map((net, i) => [x(net), y(outputs[i])]))}
      />
    </svg>
  );
}

/** Every function as a small picture to choose. The course's seven come first. */
export function Gallery({
  chosen,
  choose,
}: {
  chosen: Transfer;
  choose: (name: Transfer) => void;
}) {
  const curves = useCurves<TransferCurve[]>("") ?? [];
  const groups = { course: curves.slice(0, IN_THE_COURSE), others: curves.slice(IN_THE_COURSE) };
  return (
    <div class="transfer-gallery">
      {Object.entries(groups).map(([name, members]) => (
        <fieldset key={name} class={name} aria-label={t(`transfers.${name}`)}>
          {members.map((curve) => (
            <button
              type="button"
              key={curve.transfer}
              title={t(`names.transfer_${curve.transfer}`)}
              aria-label={t(`names.transfer_${curve.transfer}`)}
              aria-pressed={curve.transfer === chosen}
              onClick={() => choose(curve.transfer)}
            >
              <Sketch curve={curve} />
            </button>
          ))}
        </fieldset>
      ))}
    </div>
  );
}
