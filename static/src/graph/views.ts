import "./graph.css";

export { Attractors } from "./Attractors";
export { Activity, Energy, Overlap } from "./Charts";
export { Editor } from "./Editor";
export { Patterns, Recall } from "./Memory";
export { Settings } from "./Settings";
export { Timing } from "./Timing";
export { Working } from "./Working";
