import { t } from "../../i18n";
import { Select } from "../../widgets/Fields";

type Pair = [across: number, up: number];

interface Props {
  names: string[];
  chosen: Pair;
  choose: (axes: Pair) => void;
}

/** Which two of several go along a plane's axes. Choosing the other axis's one swaps them. */
export function AxisChoices({ names, chosen: [across, up], choose }: Props) {
  const options = [...names.entries()];
  return (
    <div class="axis-choices">
      <Select
        label={t("layered.across")}
        value={across}
        options={options}
        commit={(index) => choose([index, index === up ? across : up])}
      />
      <Select
        label={t("layered.up")}
        value={up}
        options={options}
        commit={(index) => choose([index === across ? up : across, index])}
      />
    </div>
  );
}
