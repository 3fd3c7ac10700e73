import type { Part } from "./features";

export function Slot({ parts }: { parts: Part[] }) {
  return (
    <>
      {parts.map((part) => (
        <part.component key={part} />
      ))}
    </>
  );
}
