import { t } from "../i18n";
import { CheckField } from "../widgets/Fields";
import { type Form, rounding } from "./asking";

export const formOptions = () =>
  (["brief", "weights", "matrix"] as const).map((name): [Form, string] => [
    name,
    t(`working.form_${name}`),
  ]);

export function RoundingChoice() {
  return (
    <CheckField
      label={t("working.rounding")}
      value={rounding.value}
      commit={(on) => {
        rounding.value = on;
      }}
    />
  );
}
