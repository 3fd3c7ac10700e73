const MINUS = "−";

function withMinus(text: string): string {
  return text.replaceAll("-", MINUS);
}

function scientific(value: number): string {
  return value.toExponential(2).replace("+", "");
}

/** To so many decimals, rounding halves away from zero as a pencil does. */
export function fixed(value: number, decimals: number): string {
  const size = Math.abs(value);
  if (size >= 1e6 || (size > 0 && size < 0.5 * 10 ** -decimals))
    return withMinus(scientific(value));
  // Fifteen digits drop the binary error that would put 1.005 just under its half.
  const scaled = Math.round(Number((size * 10 ** decimals).toPrecision(15)));
  return (value < 0 ? MINUS : "") + (scaled / 10 ** decimals).toFixed(decimals);
}

/** As `fixed`, but a value that needs fewer decimals shows only those: 0.5, not 0.5000. */
export function brief(value: number, decimals: number): string {
  const short = Number(value.toPrecision(13));
  const fits = Math.abs(value) < 1e6 && Number(short.toFixed(decimals)) === short;
  return fits ? exact(short) : fixed(value, decimals);
}

/** A weight's change, with an arrow for its direction. */
export function withArrow(value: number, decimals: number): string {
  return value === 0 ? "" : `${value > 0 ? "▲" : "▼"} ${brief(Math.abs(value), decimals)}`;
}

/** Enough digits to type back in. */
export function exact(value: number): string {
  return withMinus(String(Number(value.toPrecision(12))));
}

export function count(value: number): string {
  return value.toLocaleString("en");
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

export function tick(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e12 || (size > 0 && size < 1e-3)) {
    return withMinus(Number(value.toPrecision(3)).toExponential().replace("+", ""));
  }
  return size >= 1e4 ? withMinus(COMPACT.format(value)) : exact(value);
}

export function subscript(index: number): string {
  return String(index).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);
}
