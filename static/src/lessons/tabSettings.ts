import { signal } from "@preact/signals";

/**
 * What the open lesson asks of each tab, by the tab's id. Empty outside a lesson.
 * It is replaced when a lesson opens and on each "Run it", once the document has loaded.
 */
export const tabSettings = signal<Record<string, Record<string, unknown> | undefined>>({});
