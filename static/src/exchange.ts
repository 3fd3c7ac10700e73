// One exchange with the server, reporting on the way: the bytes of a file, then the server's work.

/** The share that is done, or null where it cannot be counted; `stage` is a catalogue key. */
export type Report = (done: number | null, stage?: string) => void;

const WITH_PROGRESS = "application/vnd.neurostep.progress";
const NEWLINE = 10;

/** `fetch` cannot tell how much it has sent. The reply must be text. */
function sendFile(url: URL, file: Blob, init: RequestInit, report: Report): Promise<Response> {
  const xhr = new XMLHttpRequest();
  xhr.open("POST", url);
  for (const [name, value] of new Headers(init.headers)) xhr.setRequestHeader(name, value);
  init.signal?.addEventListener("abort", () => xhr.abort());
  xhr.upload.onprogress = ({ loaded, total }) => report(loaded / total, "waits.sending");
  xhr.upload.onload = () => report(null);
  return new Promise((resolve, reject) => {
    let passed = 0;
    const body = new ReadableStream<Uint8Array>({
      start(stream) {
        xhr.onprogress = xhr.onload = ({ type }) => {
          if (!passed) {
            const headers = { "content-type": xhr.getResponseHeader("content-type") ?? "" };
            resolve(new Response(body, { status: xhr.status, headers }));
          }
          stream.enqueue(new TextEncoder().encode(xhr.responseText.slice(passed)));
          passed = xhr.responseText.length;
          if (type === "load") stream.close();
        };
        xhr.onerror = xhr.onabort = ({ type }) => {
          stream.error(new Error(type));
          reject(new Error(type));
        };
      },
    });
    xhr.send(file);
  });
}

/** A slow reply comes after a line of JSON for each report, and one for its status and headers. */
async function afterReports(body: ReadableStream<Uint8Array>, report: Report): Promise<Response> {
  const reader = body.getReader();
  for (let held = new Uint8Array(); ; ) {
    const end = held.indexOf(NEWLINE);
    if (end < 0) {
      const { value } = await reader.read();
      if (!value) throw new Error("cut short");
      held = new Uint8Array(await new Blob([held, value as BlobPart]).arrayBuffer());
      continue;
    }
    const line = JSON.parse(new TextDecoder().decode(held.subarray(0, end)));
    held = held.subarray(end + 1);
    if ("done" in line) {
      report(line.done);
      continue;
    }
    reader.releaseLock();
    const rest = new TransformStream({ start: (stream) => stream.enqueue(held) });
    return new Response(line.status === 204 ? null : body.pipeThrough(rest), line);
  }
}

export async function exchange(url: URL, init: RequestInit, report?: Report): Promise<Response> {
  if (!report) return fetch(url, init);
  init.signal?.throwIfAborted();
  const asking = { ...init, headers: { ...init.headers, prefer: "progress" } };
  const reply = await (init.body instanceof Blob
    ? sendFile(url, init.body, asking, report)
    : fetch(url, asking));
  const isSlow = reply.headers.get("content-type") === WITH_PROGRESS;
  return isSlow && reply.body ? afterReports(reply.body, report) : reply;
}
