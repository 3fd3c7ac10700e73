// What is chosen in the graph editor.
import { signal } from "@preact/signals";
import { announce } from "../run/documents";
import { changeGraph, currentGraph } from "./current";
import { addLink, removeLink, removeNode } from "./edits";

export interface Choice {
  kind: "node" | "link";
  index: number;
}

export const chosen = signal<Choice | null>(null);
/** Whether the next node to be pressed gets a link from the chosen one. */
export const linking = signal(false);

export const isChosen = (kind: Choice["kind"], index: number) =>
  chosen.value?.kind === kind && chosen.value.index === index;

export function choose(choice: Choice | null): void {
  chosen.value = choice;
  linking.value = false;
}

export async function pressNode(index: number): Promise<void> {
  const source = linking.value ? chosen.value?.index : undefined;
  choose({ kind: "node", index });
  if (source === undefined) return;
  const find = () =>
    currentGraph().links.findIndex((k) => k.source === source && k.target === index);
  if (find() < 0) await announce(changeGraph(addLink(source, index)));
  if (find() >= 0) choose({ kind: "link", index: find() });
}

export function remove({ kind, index }: Choice): void {
  choose(null);
  void announce(changeGraph((kind === "node" ? removeNode : removeLink)(index)));
}
