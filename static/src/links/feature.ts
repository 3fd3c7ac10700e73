import { following } from "../run/store";
import type { Feature } from "../shell/features";
import { FileItems, ShareButton } from "./Buttons";
import { ShortLinkPage } from "./ShortLinkPage";

const ownRun = () => !following.value;

export default {
  actions: [{ order: 20, component: ShareButton, applies: ownRun }],
  exports: [{ order: 1, component: FileItems, applies: ownRun }],
  pages: [{ path: /^\/s\/([^/]+)$/, component: ShortLinkPage }],
} satisfies Feature;
