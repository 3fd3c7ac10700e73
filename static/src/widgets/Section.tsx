import type { ComponentChildren } from "preact";
import { t } from "../i18n";

/** A titled group of settings. */
export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** The rarer settings of a section. */
export function More({ children }: { children: ComponentChildren }) {
  return (
    <details class="more">
      <summary>{t("shell.more")}</summary>
      <div>{children}</div>
    </details>
  );
}
