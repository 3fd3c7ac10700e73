import { signal } from "@preact/signals";
import { t } from "../i18n";
import { redo, undo } from "../run/documents";
import { move, nextMistake, runToEnd, seek, togglePlay } from "../run/transport";
import { Dialog } from "../widgets/Dialog";
import { presenting } from "./preferences";

export const helping = signal(false);

const toggle = (flag: typeof helping) => () => {
  flag.value = !flag.value;
};

const SHORTCUTS: { keys: string[]; label: string; act: () => void }[] = [
  { keys: ["Space"], label: "shell.key_play", act: togglePlay },
  { keys: ["→", "PageDown"], label: "shell.step", act: () => move(1) },
  { keys: ["←", "PageUp"], label: "shell.back", act: () => move(-1) },
  { keys: ["Shift+→"], label: "shell.key_next_epoch", act: () => move(1, "epoch") },
  { keys: ["Shift+←"], label: "shell.key_last_epoch", act: () => move(-1, "epoch") },
  { keys: ["Home"], label: "shell.restart", act: () => seek(0) },
  { keys: ["End"], label: "shell.key_end", act: runToEnd },
  { keys: ["M"], label: "shell.key_mistake", act: nextMistake },
  { keys: ["Ctrl+Z"], label: "shell.undo", act: undo },
  { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], label: "shell.redo", act: redo },
  { keys: ["P"], label: "shell.present", act: toggle(presenting) },
  { keys: ["?"], label: "shell.shortcuts", act: toggle(helping) },
];
const KEY_NAMES: Record<string, string> = { " ": "Space", ArrowRight: "→", ArrowLeft: "←" };

function chord(event: KeyboardEvent): string {
  const key =
    KEY_NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const control = event.ctrlKey || event.metaKey;
  const shift = event.shiftKey && key !== "?";
  return [event.altKey && "Alt", control && "Ctrl", shift && "Shift", key]
    .filter(Boolean)
    .join("+");
}

/** Whether the focused control has its own use for these keys. */
function keptByControl(target: Element, keys: string): boolean {
  if (target.closest("dialog")) return true;
  // A clicker must work wherever the focus was left.
  if (keys.startsWith("Page")) return target.matches("textarea");
  if (target.matches("textarea, input:not([type=range], [type=checkbox], [type=radio])"))
    return true;
  if (keys.startsWith("Ctrl")) return false;
  if (target.matches("select") || (target.matches("input") && !target.closest(".timeline")))
    return true;
  return keys === "Space" && target.matches("button, summary, [role=button]");
}

export function listenForShortcuts(): () => void {
  const onKeyDown = (event: KeyboardEvent) => {
    const keys = chord(event);
    const shortcut = SHORTCUTS.find((candidate) => candidate.keys.includes(keys));
    if (event.defaultPrevented || keptByControl(event.target as Element, keys)) return;
    if (keys === "Escape") presenting.value = false;
    if (!shortcut) return;
    event.preventDefault();
    shortcut.act();
  };
  addEventListener("keydown", onKeyDown);
  return () => removeEventListener("keydown", onKeyDown);
}

export function ShortcutList() {
  if (!helping.value) return null;
  return (
    <Dialog title={t("shell.shortcuts")} onClose={toggle(helping)}>
      <dl class="shortcuts">
        {SHORTCUTS.map(({ keys, label }) => (
          <div key={label}>
            <dt>{t(label)}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p class="hint">{t("shell.key_figures")}</p>
    </Dialog>
  );
}
