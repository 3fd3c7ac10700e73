import { signal } from "@preact/signals";

/**
 * What a lesson, a link or a class's teacher asks of each tab, by the tab's id.
 * It is replaced when one of those opens and on each "Run it", once the document has loaded.
 */
export const tabSettings = signal<Record<string, Record<string, unknown> | undefined>>({});
