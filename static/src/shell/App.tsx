import "./shell.css";
import { ROOT } from "../api";
import { Waits } from "../widgets/Waits";
import { pages } from "./features";
import "./preferences";

/** A page about a session keeps its id in the tab's history, where copying cannot give it away. */
function privatePath(): string {
  const path: string = history.state?.path ?? location.pathname;
  const shown = path.replace(/(\/api\/v1\/sessions\/)[^/]+/, "$1-");
  if (shown !== path) history.replaceState({ path }, "", shown + location.search);
  return path;
}

export function App() {
  const path = privatePath().slice(ROOT.length) || "/";
  const page = pages().find((candidate) => candidate.path.test(path));
  const parts = page?.path.exec(path)?.slice(1).map(decodeURIComponent) ?? [];
  return (
    <>
      <Waits />
      {page && <page.component parts={parts} />}
    </>
  );
}
