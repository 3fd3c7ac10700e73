import { computed, effect, signal } from "@preact/signals";
import { stored } from "../stored";

function media(query: string) {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

export const theme = stored<"system" | "light" | "dark">("theme", "system");
const systemIsDark = media("(prefers-color-scheme: dark)");
export const dark = computed(() =>
  theme.value === "system" ? systemIsDark.value : theme.value === "dark",
);
export const narrow = media("(max-width: 899px)");
// A lecture goes from lesson to lesson, and each is a page of its own.
export const presenting = stored("presenting", false, "tab");
export const decimals = stored("decimals", 4);

effect(() => {
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
});
