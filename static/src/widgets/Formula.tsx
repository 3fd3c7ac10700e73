// Import this only from code that is loaded on demand: KaTeX is large.
import "katex/dist/katex.min.css";
import katex from "katex";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Typeset TeX. `\htmlData` is allowed, so that parts of a formula can be pointed at. */
export function Formula({ tex }: { tex: string }) {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    katex.render(tex, holder.current, {
      strict: false,
      throwOnError: false,
      trust: ({ command }) => command === "\\htmlData",
    });
  }, [tex]);
  return <span class="formula" ref={holder} />;
}
