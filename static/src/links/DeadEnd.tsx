import "./links.css";
import { ROOT } from "../api";
import { t } from "../i18n";
import { Header } from "../shell/Header";

/** The page for an address that leads nowhere. */
export function DeadEnd({ message }: { message: string }) {
  return (
    <>
      <Header title={t("links.dead_end")} />
      <main class="dead-end">
        <p role="alert">{message}</p>
        <a class="button" href={`${ROOT}/`}>
          {t("links.to_workbench")}
        </a>
      </main>
    </>
  );
}
