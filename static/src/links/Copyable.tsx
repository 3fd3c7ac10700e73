import "./shared-url.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";

const CONFIRMED_MILLISECONDS = 2000;

/** A line of text with a button that copies it. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), CONFIRMED_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // Plain HTTP on a classroom's network has no clipboard API, and nor do most frames.
      field.current?.select();
      setCopied(document.execCommand("copy"));
    }
  }
  return (
    <div class="copyable">
      <input
        ref={field}
        readOnly
        aria-label={label}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button type="button" aria-live="polite" onClick={copy}>
        {t(copied ? "links.copied" : "links.copy")}
      </button>
    </div>
  );
}
