import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { connected } from "../run/store";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | null>(null);
  let requested = false;
  return (props) => {
    const Component = loaded.value;
    if (Component) return <Component {...props} />;
    if (connected.value && !requested) {
      requested = true;
      void load().then((component) => {
        loaded.value = component;
      });
    }
    return null;
  };
}
