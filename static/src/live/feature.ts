import { following } from "../run/store";
import type { Feature } from "../shell/features";
import { lazy } from "../shell/lazy";

const page = () => import("./FollowerPage");

export default {
  pages: [{ path: /^\/live\/([^/]+)$/, component: lazy(async () => (await page()).FollowerPage) }],
  status: [
    {
      order: 90,
      applies: () => following.value,
      component: lazy(async () => (await page()).FollowerStatus),
    },
  ],
} satisfies Feature;
