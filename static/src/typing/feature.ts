import type { Feature } from "../shell/features";
import { Opener } from "./Opener";

export default { settings: [{ order: 15, component: Opener }] } satisfies Feature;
