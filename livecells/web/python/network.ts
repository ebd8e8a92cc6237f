// Downloads for the page and the worker, whose failures say in plain words whose fault they are.

export const OLDEST_BROWSERS = "Safari 16.4, Firefox 114 or Chrome 112";
export const NO_CONNECTION = "Check your connection.";

/** A lock, held while the reader waits for a download. The offline copy waits for it. */
export const DOWNLOADING = "livecells-downloading";

export function waitedFor<Result>(work: Promise<Result>): Promise<Result> {
  navigator.locks?.request(DOWNLOADING, { mode: "shared" }, () => work).catch(() => {});
  return work;
}

/** A file that could not be had. The message is for the reader. */
export class Undelivered extends Error {}

const nameOf = (url: string) => url.split("/").pop();

export function refusal(url: string, status: number): string {
  const advice = status === 404 ? "If it has just been updated, reload the page." : "Try later.";
  return `The site answered ${status} for ${nameOf(url)}. ${advice}`;
}

export const damage = (url: string): string => `The site's copy of ${nameOf(url)} is damaged.`;

export async function download(
  url: string,
  count?: (bytes: number) => void,
  signal: AbortSignal | null = null,
): Promise<Uint8Array<ArrayBuffer>> {
  const counter = new TransformStream({
    transform(chunk, controller) {
      count?.(chunk.length);
      controller.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Undelivered(refusal(url, response.status));
    return await bytesOf(count ? new Response(response.body?.pipeThrough(counter)) : response);
  } catch (error) {
    throw error instanceof TypeError || Object(error).name === "AbortError"
      ? new Undelivered(NO_CONNECTION)
      : error;
  }
}

export async function unzip(url: string, bytes: BodyInit): Promise<Uint8Array<ArrayBuffer>> {
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return bytesOf(new Response(stream)).catch(() => {
    throw new Undelivered(damage(url));
  });
}

export const bytesOf = async (source: Response | Blob): Promise<Uint8Array<ArrayBuffer>> =>
  new Uint8Array(await source.arrayBuffer());
