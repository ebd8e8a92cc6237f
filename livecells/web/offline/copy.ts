// The offline copy of one deployment. A cell can write to the browser's caches, so nothing in them
// is believed: a file counts only if its bytes have the hash that the build gave.

/** Written by `publishing/offline.py`. */
export interface Deployment {
  version: string;
  files: {
    name: string;
    sha256: string;
    size: number;
    type: string;
    /** Its name changes with its content. */
    fixed: boolean;
    /** Kept without being asked for. */
    ahead: boolean;
  }[];
}

export type Listed = Deployment["files"][number] & { url: string };

const AT_ONCE = 3;

async function matches(file: Listed, bytes: ArrayBuffer): Promise<boolean> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === file.sha256;
}

// Headers can be forged too, so none is passed on.
const responseOf = (file: Listed, bytes: ArrayBuffer) =>
  new Response(bytes, { headers: { "Content-Type": file.type } });

export class Copy {
  readonly files: Map<string, Listed>;
  private readonly family: string;
  private readonly name: string;

  constructor(
    { version, files }: Deployment,
    private readonly root: URL,
  ) {
    this.family = `livecells ${root.pathname} `;
    this.name = this.family + version;
    const listed = files.map((file) => ({ ...file, url: new URL(file.name, root).href }));
    this.files = new Map(listed.map((file) => [this.keyOf(file.url), file]));
  }

  /** The file at an address, however a link spelt it. */
  find(url: string): Listed | undefined {
    return this.files.get(this.keyOf(url));
  }

  async lacking(): Promise<Listed[]> {
    const cache = (await caches.has(this.name)) ? await caches.open(this.name) : undefined;
    const held = new Set((await cache?.keys())?.map(({ url }) => url));
    return [...this.files.values()].filter(({ url }) => !held.has(url));
  }

  async read(file: Listed, cacheName = this.name): Promise<Response | undefined> {
    const found = await caches.match(file.url, { cacheName, ignoreVary: true }).catch(() => {});
    const bytes = await found?.arrayBuffer().catch(() => {});
    if (bytes && (await matches(file, bytes))) return responseOf(file, bytes);
    if (found && cacheName === this.name) await (await caches.open(cacheName)).delete(file.url);
    return undefined;
  }

  /** False if this is not the listed file. */
  async write(file: Listed, response: Response): Promise<boolean> {
    const bytes = await response.arrayBuffer();
    if (!(await matches(file, bytes))) return false;
    await (await caches.open(this.name)).put(file.url, responseOf(file, bytes));
    return true;
  }

  /** Takes what an earlier deployment's copy has, and downloads the rest of what is `wanted`. */
  async fill(
    wanted: (file: Listed) => boolean | Promise<boolean>,
    done = (_: Listed) => {},
  ): Promise<void> {
    const older = await this.older();
    const waiting = [...this.files.values()];
    const keep = async (file: Listed) => {
      if (await this.read(file)) return;
      for (const name of older) {
        const unchanged = await this.read(file, name);
        if (unchanged && (await this.write(file, unchanged))) return;
      }
      if ((await wanted(file)) && !(await this.write(file, await download(file)))) {
        throw new Error(`“${file.name}” is not the file that was published`);
      }
    };
    const work = async () => {
      for (let file = waiting.pop(); file; file = waiting.pop()) {
        await keep(file);
        done(file);
      }
    };
    const working = Array.from({ length: AT_ONCE }, work);
    await Promise.all(working).finally(() => {
      waiting.length = 0;
      return Promise.allSettled(working); // so that no progress is told after a failure
    });
  }

  async dropOlder(): Promise<void> {
    for (const name of await this.older()) await caches.delete(name);
  }

  private async older(): Promise<string[]> {
    return (await caches.keys()).filter((key) => key.startsWith(this.family) && key !== this.name);
  }

  private keyOf(url: string): string {
    const { origin, pathname } = new URL(url, this.root);
    try {
      return decodeURIComponent(origin + pathname.replace(/\/$/, "/index.html"));
    } catch {
      return "";
    }
  }
}

/** Some hosts add to every page that they send, so a page is taken from its packed twin. */
async function download({ url, name, fixed, type }: Listed): Promise<Response> {
  const isPage = type === "text/html";
  const response = await fetch(isPage ? `${url}.pack` : url, {
    cache: fixed ? "force-cache" : "no-cache",
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} for “${name}”`);
  if (!isPage) return response;
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
}
