import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import type { QrCode } from "../generated/api";
import { t } from "../i18n";
import { Copyable } from "./Copyable";

const QUIET_ZONE = 4;

function Qr({ url }: { url: string }) {
  const [code, setCode] = useState({ url: "", rows: [] as string[] });
  const [large, setLarge] = useState(false);
  useEffect(() => {
    // Without its picture, the address can still be copied.
    api<QrCode>("/qr-codes", { url }).then(
      ({ rows }) => setCode({ url, rows }),
      () => {},
    );
  }, [url]);
  const rows = code.url === url ? code.rows : [];
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  return (
    <button
      type="button"
      class="qr"
      title={t("links.enlarge")}
      aria-pressed={large}
      onClick={() => setLarge(!large)}
    >
      <svg
        role="img"
        aria-label={t("links.qr")}
        viewBox={`${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`}
      >
        <path d={runs.join("")} />
      </svg>
    </button>
  );
}

export function LoopbackWarning() {
  return (
    <p class="loopback" role="note">
      {t("links.loopback")} <code>neurostep serve --network</code>
    </p>
  );
}

interface Props {
  /** The accessible name of the address's field. */
  label: string;
  url: string;
  /** The server's `loopback_only`. */
  loopback: boolean;
  /** False for a secret address, which a room could scan off a projector. */
  qr?: boolean;
}

/** An address to hand out: its copy button, its QR code, and who can open it. */
export function SharedUrl({ label, url, loopback, qr = true }: Props) {
  return (
    <div class="shared-url">
      <Copyable label={label} text={url} />
      {loopback && <LoopbackWarning />}
      {qr && <Qr url={url} />}
    </div>
  );
}
