import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  label: ComponentChildren;
  /** The accessible name, if the label is not just text. */
  name?: string;
  bordered?: boolean;
  children: ComponentChildren;
}

const MARGIN = 8;

/** Put a popover under its anchor, or over it if there is no room, and inside the window. */
export function placeBeside(popover: HTMLElement, anchor: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = popover;
  const fitsBelow = anchor.bottom + height + MARGIN < innerHeight;
  const left = Math.min(anchor.left, document.documentElement.clientWidth - width - MARGIN);
  popover.style.left = `${Math.max(MARGIN, left)}px`;
  popover.style.top = `${Math.max(MARGIN, fitsBelow ? anchor.bottom + 4 : anchor.top - height - 4)}px`;
}

/** A button that drops down buttons or fields. Pressing one of the buttons closes it. */
export function Menu({ label, name, bordered, children }: Props) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const place = () => {
    if (menu.current && button.current)
      placeBeside(menu.current, button.current.getBoundingClientRect());
  };
  return (
    <>
      <button
        type="button"
        ref={button}
        class={bordered ? "" : "quiet"}
        aria-label={name}
        popoverTarget={id}
      >
        {label}
        <Icon name="down" />
      </button>
      <div
        id={id}
        ref={menu}
        class="popover menu"
        popover="auto"
        onBeforeToggle={() => requestAnimationFrame(place)}
        onClickCapture={({ target }) => {
          if ((target as Element).closest("button, a"))
            setTimeout(() => menu.current?.hidePopover());
        }}
      >
        {children}
      </div>
    </>
  );
}
