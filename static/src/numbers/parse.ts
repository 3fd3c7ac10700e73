const DECIMAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const NUMBER = new RegExp(String.raw`^(${DECIMAL})(?:\s*/\s*(${DECIMAL}))?$`, "i");

/** Full-width characters, and the many dashes, as plain ASCII. */
export function plain(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/——|[−–—―‐‑]|[ー负負](?=\.?\d)/g, "-")
    .replace(/[⁄÷]/g, "/")
    .replace(/。/g, ".");
}

/** A decimal, an exponent form or a fraction; null if the text is none of those. */
export function parseNumber(text: string): number | null {
  // NFKC would run a whole number and its fraction together: 1½ as 11/2.
  if (/\d[¼-¾⅐-⅞²³¹⁰-⁹]/.test(text)) return null;
  const [, numerator, denominator = "1"] = NUMBER.exec(plain(text).trim()) ?? [];
  const value = Number(numerator) / Number(denominator);
  return Number.isFinite(value) ? value : null;
}
