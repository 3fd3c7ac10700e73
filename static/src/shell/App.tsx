import "./shell.css";
import { ROOT } from "../api";
import { pages } from "./features";
import "./preferences";

export function App() {
  const path = location.pathname.slice(ROOT.length) || "/";
  const page = pages().find((candidate) => candidate.path.test(path));
  const parts = page?.path.exec(path)?.slice(1).map(decodeURIComponent) ?? [];
  return page ? <page.component parts={parts} /> : null;
}
