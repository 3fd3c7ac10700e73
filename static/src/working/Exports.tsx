import { signal } from "@preact/signals";
import { t } from "../i18n";
import { lazy } from "../shell/lazy";

export type Exported = "solution" | "table";
const exporting = signal<Exported | null>(null);
const RangeDialog = lazy(async () => (await import("./RangeDialog")).RangeDialog);

function open(what: Exported | null): void {
  exporting.value = what;
}

export function Exports() {
  return (
    <>
      {(["solution", "table"] as const).map((what) => (
        <button type="button" key={what} onClick={() => open(what)}>
          {t(`working.export_${what}`)}…
        </button>
      ))}
    </>
  );
}

/** The dialog lives outside the menu, which hides its contents when it closes. */
export function RangeDialogHost() {
  return exporting.value && <RangeDialog what={exporting.value} onClose={() => open(null)} />;
}
