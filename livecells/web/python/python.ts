// The page's one Python: runs jobs in order. Stop ends its worker, and a spare takes over.

import {
  type Assist,
  type Compiled,
  codeOf,
  type FromWorker,
  type Request,
  type Suggestion,
} from "../protocol.ts";
import { largeFiles } from "./large-files.ts";
import { launch } from "./launch.ts";
import { hasFiles, takeFiles } from "./readers-files.ts";
import { Session } from "./session.ts";

export type JobEvent =
  | Exclude<FromWorker, { type: "ready" | "assisted" }>
  | { type: "queued"; behind: string }
  | { type: "stopped" };

export interface Job {
  title: string;
  /** Asked for as late as can be, so that it holds the latest control values. */
  request(): Request;
  dispatched(): void;
  hear(event: JobEvent): void;
}

const LITTLE_MEMORY_GIGABYTES = 2;
// The spare starts once the first result is out of the way, or a run looks as if it may need Stop.
const SPARE_DELAY = 400;
// A browser gives a busy worker two seconds to end; a third must not start meanwhile.
const SPARE_DELAY_AFTER_STOP = 2500;
const FIRST_PLOT_MILLISECONDS = 5000;
// A run that nobody wants any more may finish within this time, and so save its worker.
const GRACE = 300;
// WebAssembly never gives memory back, so a Python that has grown past this is replaced.
const BLOATED_BYTES = 2 ** 30;

export class Python {
  private active: Session | undefined;
  private spare: Session | undefined;
  private wasm: Compiled | undefined;
  private queue: Job[] = [];
  private current: Job | undefined;
  private spareTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly assists = new Map<number, (found: Suggestion[]) => void>();
  private assistCount = 0;
  private plotExpectedBy = 0;
  private readonly expected = new Set<string>();

  constructor(private readonly onResult: () => void) {}

  get isFree(): boolean {
    return Boolean(this.active?.ready) && !this.current;
  }

  /** Ready, or to be read from the offline copy. */
  get isNear(): boolean {
    return Boolean(this.active?.ready || navigator.serviceWorker?.controller);
  }

  start(): Session {
    if (!this.active) {
      const { early } = window.livecells;
      window.livecells.early = undefined;
      this.active = this.open(early);
    }
    return this.active;
  }

  /** Code on the page, which the reader is likely to run. What it imports comes with Python. */
  expect(code: string): void {
    this.expected.add(code);
    for (const session of [this.active, this.spare]) session?.send({ type: "expect", code });
  }

  submit(job: Job): void {
    this.queue.push(job);
    const session = this.start();
    if (!session.ready) session.send({ type: "prepare", code: codeOf(job.request()) });
    this.advance();
  }

  stop(job: Job): void {
    if (job === this.current) return this.restart();
    this.queue = this.queue.filter((other) => other !== job);
    job.hear({ type: "stopped" });
  }

  /** Drop a job whose output nobody will see. */
  abandon(job: Job): void {
    job.hear = () => {};
    this.queue = this.queue.filter((other) => other !== job);
    setTimeout(() => job === this.current && this.restart(), GRACE);
  }

  restart(ending: JobEvent = { type: "stopped" }): void {
    const job = this.current;
    this.current = undefined;
    this.active?.end();
    this.active = this.spare;
    this.spare = undefined;
    for (const resolve of this.assists.values()) resolve([]);
    this.assists.clear();
    clearTimeout(this.spareTimer);
    this.spareTimer = undefined;
    this.planSpare(SPARE_DELAY_AFTER_STOP);
    this.start();
    job?.hear(ending);
    this.advance();
  }

  answer(text: string): void {
    this.active?.send({ type: "answer", text });
  }

  async assist(assist: Assist): Promise<Suggestion[]> {
    if (!this.isFree) return [];
    const id = ++this.assistCount;
    this.active?.send({ type: "assist", id, ...assist });
    return new Promise((resolve) => this.assists.set(id, resolve));
  }

  private open(worker = launch(this.wasm)): Session {
    const session = new Session(worker, this.receive);
    session.send({ type: "expect", code: [...this.expected].join() });
    return session;
  }

  private advance(): void {
    const { active } = this;
    const next = this.isFree ? this.queue[0] : undefined;
    if (active && next) {
      const request = next.request();
      const brings = request.foreign ? "foreign code" : hasFiles(request) && "the reader's files";
      if (brings) active.hasHad ??= brings;
      if (brings && brings !== active.hasHad) return this.restart();
      this.current = this.queue.shift();
      next.dispatched();
      active.send({ type: "run", ...takeFiles(request), large: largeFiles() });
      this.planSpare(SPARE_DELAY);
    }
    const loading = {
      type: "progress",
      what: "Python",
      fraction: this.active?.progress.fraction ?? null,
    } as const;
    for (const job of this.queue)
      job.hear(this.current ? { type: "queued", behind: this.current.title } : loading);
  }

  private planSpare(delay: number): void {
    if (this.spare || this.spareTimer || (navigator.deviceMemory ?? 8) <= LITTLE_MEMORY_GIGABYTES)
      return;
    this.spareTimer = setTimeout(() => {
      this.spareTimer = undefined;
      // Not while the reader is waiting for Python or a first plot, which need the processor.
      const plotting = this.current && performance.now() < this.plotExpectedBy;
      if (this.active?.progress.what || plotting) this.planSpare(delay);
      else if (this.wasm) this.spare = this.open();
    }, delay);
  }

  private readonly receive = (session: Session, message: FromWorker): void => {
    if (session !== this.active) {
      if (message.type === "ready") session.send({ type: "warm" });
      if (message.type === "unreachable" || message.type === "crashed") {
        session.end();
        this.spare = undefined;
      }
      return;
    }
    switch (message.type) {
      case "ready":
        this.wasm = message.wasm;
        performance.mark("livecells:ready", { detail: message.timings });
        this.advance();
        return session.send({ type: "warm" });
      case "unreachable":
        session.end();
        this.active = undefined;
        this.queue.unshift(...(this.current ? [this.current] : []));
        this.current = undefined;
        for (const job of this.queue.splice(0)) job.hear(message);
        return;
      case "crashed":
        // Without a job to blame, a fresh worker would only crash the same way, again and again.
        if (this.current) return this.restart(message);
        return this.receive(session, { type: "unreachable", reason: message.reason });
      case "assisted":
        this.assists.get(message.id)?.(message.suggestions);
        this.assists.delete(message.id);
        return;
      case "needs":
      case "result": {
        const job = this.current;
        this.current = undefined;
        if (message.type === "result" && message.heapBytes > BLOATED_BYTES) this.restart();
        job?.hear(message);
        this.advance();
        return this.onResult();
      }
      default:
        if (message.type === "progress" && message.what === "Matplotlib") {
          this.plotExpectedBy = performance.now() + FIRST_PLOT_MILLISECONDS;
        }
        if (this.current) this.current.hear(message);
        else this.advance();
    }
  };
}
