import "./cell.css";

export { Anatomy, Parts } from "./Anatomy";
export { Potential } from "./Potential";
export { Settings } from "./Settings";
export { Working } from "./Working";
