/** Why something was not done. Screen readers announce it. */
export function Refusal({ text, id }: { text?: string | null | false; id?: string }) {
  return text ? (
    <p id={id} class="refusal" role="alert">
      {text}
    </p>
  ) : null;
}
