// Numbers marked with data-spot light up with the diagram, and light it up in turn.
import "./working.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { pointed, type Spot, selected, spotFrom, spotNumbers } from "../layered/current";

function spotAt(target: EventTarget | null): Spot | null {
  const name = (target as Element).closest("[data-spot]")?.getAttribute("data-spot");
  return name ? spotFrom(name.split("_").map(Number)) : null;
}

interface Props {
  class: string;
  label: string;
  /** Whether a click on a number selects its neuron or weight. */
  selects?: boolean;
  children: ComponentChildren;
}

export function Linked({ class: className, label, selects = true, children }: Props) {
  const region = useRef<HTMLElement>(null);
  const lit = pointed.value && spotNumbers(pointed.value).join("_");
  useLayoutEffect(() => {
    const numbers = (lit && region.current?.querySelectorAll(`[data-spot="${lit}"]`)) || [];
    for (const number of numbers) number.classList.add("lit");
    return () => {
      for (const number of numbers) number.classList.remove("lit");
    };
  });
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard selects in the diagram
    <section
      ref={region}
      class={`linked ${className}`}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      onPointerOver={({ target }) => {
        pointed.value = spotAt(target);
      }}
      onPointerLeave={() => {
        pointed.value = null;
      }}
      onClick={({ target }) => {
        if (selects) selected.value = spotAt(target) ?? selected.value;
      }}
    >
      {children}
    </section>
  );
}
