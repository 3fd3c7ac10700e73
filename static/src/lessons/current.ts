// The lessons on offer, and the one that is open.
import { computed, signal } from "@preact/signals";
import { api, messageOf, ROOT } from "../api";
import type { LessonCard, LessonReply } from "../generated/api";
import { language, t } from "../i18n";

export const lesson = signal<LessonReply | null>(null);
export const cards = signal<LessonCard[]>([]);
export const cardsError = signal<string | null>(null);

export async function fetchCards(): Promise<void> {
  const asked = language.peek();
  try {
    const listed = await api<LessonCard[]>("/lessons");
    if (asked === language.peek()) cards.value = listed;
    cardsError.value = null;
  } catch (error) {
    cardsError.value = messageOf(error);
  }
}

export const INDEX_URL = `${ROOT}/lessons`;

export const sectionName = (card: LessonCard) => t(`lessons.section_${card.section ?? "own"}`);

/** The cards under each section's name, in order. */
export const sections = computed(() => {
  const groups = new Map<string, LessonCard[]>();
  for (const card of cards.value) {
    const name = sectionName(card);
    groups.set(name, [...(groups.get(name) ?? []), card]);
  }
  return [...groups];
});
