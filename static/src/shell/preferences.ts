import { computed, effect, signal } from "@preact/signals";
import { tabMemory } from "../links/kept";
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
const lecture = tabMemory<boolean>("presenting");
export const presenting = signal(lecture.read() ?? false);
effect(() => lecture.write(presenting.value));
export const decimals = stored("decimals", 4);

effect(() => {
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
});
