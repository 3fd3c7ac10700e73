import "./style/base.css";
import "./style/controls.css";
import { render } from "preact";
import { loadCatalogue } from "./i18n";
import { App } from "./shell/App";

await loadCatalogue();
render(<App />, document.body);
