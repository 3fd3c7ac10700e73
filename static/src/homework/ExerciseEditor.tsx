import type { Question } from "../generated/api";
import { t } from "../i18n";
import { CheckField, NumberField, SelectField, TextInput } from "../widgets/Fields";
import { IconButton } from "../widgets/Icon";
import { newQuestion, type Planned, replaced } from "./plan";
import { layerName } from "./words";

const ASKS = ["quantity", "table", "backprop", "convergence", "design"] as const;
const QUANTITIES = ["net", "output", "slope", "signal", "weight_change", "weights"] as const;

interface QuestionProps {
  name: string;
  question: Question;
  depth: number;
  change: (question: Question | null) => void;
  removable: boolean;
}

function QuestionEditor({ name, question, depth, change, removable }: QuestionProps) {
  const { ask, columns } = question;
  const bound = <Key extends keyof Question>(key: Key, label: string) => ({
    label: t(`homework.${label}`),
    value: question[key],
    commit: (value: Question[Key]) => change({ ...question, [key]: value }),
  });
  const toggle = (column: Question["quantity"], on: boolean) => {
    const next = QUANTITIES.filter((one) => (one === column ? on : columns.includes(one)));
    change({ ...question, columns: (next.length ? next : columns) as Question["columns"] });
  };
  const isWorking = ask !== "design" && ask !== "convergence";
  return (
    <fieldset class="question-editor" aria-label={t("homework.question_n", { n: name })}>
      <SelectField
        {...bound("ask", "ask")}
        label={t("homework.question_n", { n: name })}
        options={ASKS.map((one) => [one, t(`homework.ask_${one}`)])}
      />
      {ask === "quantity" && (
        <SelectField
          {...bound("quantity", "quantity")}
          options={QUANTITIES.map((one) => [one, t(`homework.quantity_${one}`)])}
        />
      )}
      {ask === "quantity" && depth > 1 && (
        <SelectField
          {...bound("layer", "layer")}
          value={question.layer ?? depth - 1}
          options={Array.from({ length: depth }, (_, layer) => [layer, layerName(layer, depth)])}
        />
      )}
      {isWorking && <NumberField {...bound("step", ask === "table" ? "from_step" : "step")} />}
      {ask === "table" && (
        <NumberField {...bound("last", "to_step")} placeholder={t("homework.end")} />
      )}
      {isWorking && <NumberField {...bound("decimals", "decimals")} />}
      <NumberField {...bound("points", "points")} />
      {removable && (
        <IconButton
          icon="close"
          label={t("homework.remove_question")}
          onClick={() => change(null)}
        />
      )}
      {ask === "table" && (
        <div class="row columns">
          {QUANTITIES.map((column) => (
            <CheckField
              key={column}
              label={t(`homework.quantity_${column}`)}
              value={columns.includes(column)}
              commit={(on) => toggle(column, on)}
            />
          ))}
        </div>
      )}
    </fieldset>
  );
}

interface Props {
  exercise: Planned;
  place: number;
  change: (exercise: Planned | null) => void;
}

export function ExerciseEditor({ exercise, place, change }: Props) {
  const { questions, experiment } = exercise;
  const ask = (next: Question[]) => change({ ...exercise, questions: next });
  return (
    <section class="card exercise-editor">
      <header>
        <TextInput
          label={t("homework.exercise_title", { n: place + 1 })}
          value={exercise.title}
          commit={(title) => change({ ...exercise, title })}
        />
        <IconButton
          icon="erase"
          label={t("homework.remove_exercise")}
          onClick={() => change(null)}
        />
      </header>
      {questions.map((question, index) => (
        <QuestionEditor
          key={index}
          name={`${place + 1}.${index + 1}`}
          question={question}
          depth={experiment.network.layers.length}
          removable={questions.length > 1}
          change={(next) => ask(replaced(questions, index, next))}
        />
      ))}
      <button
        type="button"
        class="link"
        onClick={() =>
          ask([...questions, { ...newQuestion(experiment), ask: "quantity", points: 2 }])
        }
      >
        {t("homework.add_question")}
      </button>
    </section>
  );
}
