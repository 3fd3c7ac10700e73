import { t } from "../i18n";

const KEYS = { minus: "−", point: ".", fraction: "/", exponent: "e−" };

function press(text: string): void {
  const input = document.activeElement;
  if (!(input instanceof HTMLInputElement)) return;
  const [start, end] = [input.selectionStart ?? 0, input.selectionEnd ?? 0];
  // After a digit, a minus can only mean the number's own sign.
  if (text === KEYS.minus && /[\d.]/.test(input.value[start - 1] ?? "")) {
    const negative = /^[-−]/.test(input.value);
    input.setRangeText(negative ? "" : text, 0, negative ? 1 : 0, "preserve");
  } else input.setRangeText(text, start, end, "end");
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function next(): void {
  const inputs = [...document.querySelectorAll<HTMLElement>(".answer-grid input:not([readonly])")];
  inputs[inputs.indexOf(document.activeElement as HTMLElement) + 1]?.focus();
}

/** What a phone's number pad lacks. Pressing a key leaves the focus in its cell. */
export function Keys() {
  const key = (name: string, face: string, act: () => void) => (
    <button
      key={name}
      type="button"
      tabIndex={-1}
      aria-label={t(`marking.key.${name}`)}
      onMouseDown={(event) => event.preventDefault()}
      onClick={act}
    >
      {face}
    </button>
  );
  return (
    <div class="answer-keys">
      {Object.entries(KEYS).map(([name, text]) => key(name, text, () => press(text)))}
      {key("next", "→", next)}
    </div>
  );
}
