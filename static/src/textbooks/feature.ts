import type { Feature } from "../shell/features";
import { TextbookSection } from "./TextbookSection";

export default { settings: [{ order: 40, component: TextbookSection }] } satisfies Feature;
