import { signal } from "@preact/signals";
import { Drawing, Figure } from "../figures/Figure";
import { circlePath } from "../figures/marks";
import { t } from "../i18n";
import { currentCell, currentState } from "./current";
import * as shapes from "./shapes";

const PARTS = ["dendrites", "body", "axon", "synapses"] as const;
type Part = (typeof PARTS)[number];
const pointedPart = signal<Part | null>(null);
// Long enough to see, in ms. Neither is part of the model.
const [GLOW, TRAVEL] = [0.6, 2.5];
const TERMINAL_KNOBS = shapes.TERMINALS.map(({ end }) => circlePath(...end, 5));

/** Shapes under one outline: all are stroked, then all are filled. */
function Tissue({ paths }: { paths: string[] }) {
  return (
    <>
      {["outline", "flesh"].map((layer) => (
        <g key={layer} class={layer}>
          {paths.map((d) => (
            <path key={d} d={d} />
          ))}
        </g>
      ))}
    </>
  );
}

const CELL = (
  <>
    <path class="axon-edge" d={shapes.AXON} />
    <Tissue
      paths={[
        ...shapes.DENDRITES,
        shapes.BODY,
        shapes.HILLOCK,
        ...shapes.TERMINALS.map(({ paths }) => paths[0]),
        ...TERMINAL_KNOBS,
      ]}
    />
    <path class="axon" d={shapes.AXON} />
    {shapes.SHEATHS.map((d) => (
      <g key={d} class="sheath">
        <path d={d} />
        <path d={d} />
        <path d={d} />
      </g>
    ))}
  </>
);

const HALOS: Record<Part, string[]> = {
  dendrites: shapes.DENDRITES.filter((_, index) => index % 30 > 1),
  body: [circlePath(...shapes.SOMA, 36)],
  axon: [shapes.AXON],
  synapses: TERMINAL_KNOBS,
};

function Label({ part, at, line }: { part: Part | "terminals"; at: shapes.Point; line: string }) {
  return (
    <g class="label">
      <path d={line} />
      <text class="bold haloed" x={at[0]} y={at[1]}>
        {t(`cell.${part}`)}
      </text>
    </g>
  );
}

function Synapses() {
  const { time } = currentState();
  return (
    <>
      {currentCell().synapses.map(({ kind, spikes, delay }, index) => {
        const { knob, fibre } = shapes.SYNAPSE_SITES[index];
        const busy = spikes.some((sent) => sent <= time && time < sent + delay + GLOW);
        return (
          <g key={index} class={kind}>
            {(busy || pointedPart.value === "synapses") && (
              <path class="glow" d={circlePath(...knob, 17)} />
            )}
            <path class="fibre" d={fibre} />
            <path class="knob" d={circlePath(...knob, 9.5)} />
            <text class="on-colour" x={knob[0]} y={knob[1] + 4}>
              {index + 1}
            </text>
          </g>
        );
      })}
    </>
  );
}

function Neuron() {
  const [{ membrane, synapses }, { potential, condition, spikes, time }] = [
    currentCell(),
    currentState(),
  ];
  const lift = (potential - membrane.rest) / (membrane.threshold - membrane.rest);
  const tint = condition === "spiking" ? "now-strong" : lift < 0 ? "negative" : "positive";
  const travelled = spikes.map((fired) => (time - fired) / TRAVEL).filter((share) => share < 1.25);
  const [x, y] = shapes.SOMA;
  const [knobX, knobY] = shapes.SYNAPSE_SITES[0].knob;
  const part = pointedPart.value;
  return (
    <>
      <radialGradient id="cell-charge">
        <stop offset="0.35" style={{ stopColor: `var(--${tint})` }} />
        <stop offset="1" style={{ stopColor: `var(--${tint})`, stopOpacity: 0 }} />
      </radialGradient>
      <g class="halo">{part && HALOS[part].map((d) => <path key={d} d={d} />)}</g>
      {CELL}
      <circle
        cx={x}
        cy={y}
        r={38}
        fill="url(#cell-charge)"
        opacity={condition === "spiking" ? 1 : 0.8 * Math.min(1, Math.abs(lift))}
      />
      <circle class="nucleus" cx={x} cy={y} r={13} />
      <circle class="nucleolus" cx={x + 3} cy={y - 2} r={4} />
      <Synapses />
      {travelled.map((share) => (
        <path
          key={share}
          class="impulse"
          d={share < 1 ? circlePath(...shapes.onAxon(share), 8) : TERMINAL_KNOBS.join("")}
        />
      ))}
      <Label part="dendrites" at={[378, 62]} line="M366 70 300 122" />
      <Label part="body" at={[336, 232]} line="M298 226 204 182" />
      <Label part="axon" at={[208, 362]} line="M222 346 256 309" />
      <Label part="terminals" at={[304, 404]} line="M340 390 372 364" />
      {synapses.length > 0 && (
        <Label part="synapses" at={[40, 40]} line={`M36 47 ${knobX} ${knobY - 13}`} />
      )}
    </>
  );
}

export function Anatomy() {
  return (
    <Figure name="anatomy">
      {({ width, height }) => {
        const zoom = Math.min(width / shapes.WIDTH, height / shapes.HEIGHT);
        const corner = [(width - zoom * shapes.WIDTH) / 2, (height - zoom * shapes.HEIGHT) / 2];
        return (
          <Drawing label={t("cell.anatomy")}>
            <g class="anatomy" transform={`translate(${corner}) scale(${zoom})`}>
              <Neuron />
            </g>
          </Drawing>
        );
      }}
    </Figure>
  );
}

export function Parts() {
  return (
    <div class="cell-parts">
      {PARTS.map((part) => (
        <button
          type="button"
          key={part}
          aria-pressed={pointedPart.value === part}
          onClick={() => {
            pointedPart.value = pointedPart.value === part ? null : part;
          }}
        >
          <b>{t(`cell.${part}`)}</b>
          <span>{t(`cell.role_${part}`)}</span>
        </button>
      ))}
    </div>
  );
}
