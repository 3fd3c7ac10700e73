import "./tables.css";
import { useState } from "preact/hooks";
import type { PointResponse, PointResponses } from "../generated/api";
import { t } from "../i18n";
import { currentExperiment, currentFrame, currentSamples, currentScene } from "../layered/current";
import { className, inputName, neuronName, targetName } from "../layered/names";
import { exact, fixed } from "../numbers/format";
import { parseNumber } from "../numbers/parse";
import { useSessionReply } from "../run/useSessionReply";
import { Field } from "../widgets/Fields";
import { Refusal } from "../widgets/Refusal";

// With more inputs than this, a row is typed or pasted as one text.
const MOST_FIELDS = 12;
const PLAYING_MILLISECONDS = 500;

function Answer({ response: { outputs, label } }: { response: PointResponse }) {
  const { codes, supervised } = currentScene();
  const competes = currentExperiment().learning.rule === "winner_take_all";
  const depth = outputs.length - 1;
  const nameOf = (index: number) => (supervised ? targetName(index) : neuronName(depth, index));
  const verdict = label === null ? t("tables.no_class") : (competes ? nameOf : className)(label);
  return (
    <div class="prediction">
      {(competes || (codes && supervised)) && (
        <p>
          {t("tables.answer")} <mark data-testid="predicted">{verdict}</mark>
        </p>
      )}
      <table class="numbers">
        {outputs[depth].map((output, index) => (
          <tr key={index}>
            <th scope="row">{nameOf(index)}</th>
            <td>{fixed(output, 4)}</td>
          </tr>
        ))}
      </table>
    </div>
  );
}

function Asking({ width }: { width: number }) {
  const { inputs } = currentSamples();
  const { test_rows } = currentScene();
  const example = (turn: number) => {
    const row = inputs[test_rows[turn % test_rows.length] ?? turn % inputs.length].map(exact);
    return { turn, texts: width > MOST_FIELDS ? [row.join(", ")] : row };
  };
  const [{ turn, texts }, setTyped] = useState(() => example(0));
  const type = (at: number, text: string) =>
    setTyped({ turn, texts: texts.map((old, i) => (i === at ? text : old)) });
  const cells = width > MOST_FIELDS ? (texts[0].match(/[^\s,;，]+/g) ?? []) : texts;
  const numbers = cells.map(parseNumber);
  const unread = cells[numbers.indexOf(null)];
  const miscount = cells.length !== width && t("tables.miscount", { given: cells.length, width });
  const mistake = unread === undefined ? miscount : t("shell.not_a_number", { text: unread });
  const { playing, step } = currentFrame();
  // After the #, it is never sent, but makes each moment a new question.
  const moment = playing ? `t${Math.floor(performance.now() / PLAYING_MILLISECONDS)}` : step;
  const query = new URLSearchParams({ point: numbers.join() });
  const { reply, error } = useSessionReply<PointResponses>(
    mistake ? null : `/responses?${query}#${moment}`,
  );
  return (
    <div class="predict">
      <div>
        {width > MOST_FIELDS ? (
          <textarea
            aria-label={t("tables.typed_row", { width })}
            rows={6}
            value={texts[0]}
            onInput={(event) => type(0, event.currentTarget.value)}
          />
        ) : (
          texts.map((text, at) => (
            <Field key={at} label={inputName(at)}>
              {(id) => (
                <input id={id} value={text} onInput={(e) => type(at, e.currentTarget.value)} />
              )}
            </Field>
          ))
        )}
        <button type="button" class="link" onClick={() => setTyped(example(turn + 1))}>
          {t(test_rows.length ? "tables.next_test_row" : "tables.next_row")}
        </button>
      </div>
      {mistake || error ? (
        <Refusal text={mistake || error} />
      ) : (
        reply && <Answer response={reply.points[0]} />
      )}
    </div>
  );
}

/** The network's answer, at the current weights, to a row in the table's own units. */
export function Predict() {
  const { inputs } = currentSamples();
  return (
    <>
      <div class="caption">
        <p>{t("tables.predict_hint")}</p>
      </div>
      <Asking key={inputs} width={inputs[0].length} />
    </>
  );
}
