// One cell's runs: asks Python, and shows the state, the status and the output as they change.

import { element, find } from "../page/dom.ts";
import { announce, type Notices } from "../page/notices.ts";
import type { LargeFile, Request, Result } from "../protocol.ts";
import { awaitLargeFile } from "../python/download-notice.ts";
import { obstacle } from "../python/launch.ts";
import type { Job, JobEvent, Python } from "../python/python.ts";
import { hasFiles } from "../python/readers-files.ts";
import { OutputView } from "./output.ts";
import type { Preview } from "./previews.ts";
import { Status } from "./status.ts";

type State = "stored" | "waiting" | "running" | "done" | "error" | "stopped";

export interface Ask {
  cause: "run" | "check" | "control";
  /** Every piece of code that will run, to tell later whether the output is out of date. */
  source: string;
  request(width: number): Request;
  preview(): Promise<Preview | undefined> | undefined;
}

export interface RunOwner {
  title: string;
  source(): string;
  previewed(preview: Preview): void;
  finished(ask: Ask, result: Result | undefined): void;
}

const STATUS: Record<State, string> = {
  stored: "Stored output",
  waiting: "Waiting…",
  running: "Running…",
  done: "Ran in your browser",
  error: "Ended with an error",
  stopped: "Stopped",
};

const FILES_WITHHELD = "Your file was not given to this code, which is someone else's.";

const PART_MISSED = "A part of Python that this code needs could not be downloaded.";
const SAVING_HELPS = "To work with no connection, first press “Save for offline”.";

export class CellRun {
  private readonly output: OutputView;
  private readonly status: Status;
  private state: State = "stored";
  private job:
    | (Job & { ask: Ask; sent: boolean; hasOutput: boolean; isDownloading?: true })
    | undefined;
  private next: Ask | undefined;
  private shown: Pick<Ask, "cause" | "source">;
  /** Takes away what the run is waiting on: a field for input, or a download. */
  private withdraw: (() => void) | undefined;

  constructor(
    private readonly root: HTMLElement,
    private readonly python: Python,
    private readonly notices: Notices,
    private readonly owner: RunOwner,
    private readonly storedSource: string,
  ) {
    this.output = new OutputView(find(root, "[data-output]"));
    this.status = new Status(root);
    this.shown = { cause: "run", source: storedSource };
    python.expect(storedSource);
  }

  get isBusy(): boolean {
    return Boolean(this.job);
  }

  /** Whether the output shows the controls as they stand, if only by a stored picture. */
  get isCaughtUp(): boolean {
    return !this.job || (this.state === "waiting" && this.status.isPreview);
  }

  ask(ask: Ask): void {
    const reason = obstacle();
    if (reason) {
      this.notices.show("python", reason);
      return this.enter("stored");
    }
    const { job } = this;
    if (job && !job.sent) {
      job.ask = ask.cause === "control" && job.ask.cause === "run" ? { ...ask, cause: "run" } : ask;
    } else if (job?.ask.source === ask.source) {
      // The latest move wins, and a second press adds nothing.
      if (ask.cause === "control" || ask.cause !== job.ask.cause) this.next = ask;
    } else {
      this.cancel();
      this.submit(ask);
    }
    this.preview();
  }

  stop(): void {
    this.next = undefined;
    if (this.job) this.python.stop(this.job);
  }

  cancel(): void {
    if (this.job) this.python.abandon(this.job);
    this.job = this.next = undefined;
    this.stopWaiting();
  }

  restore(): void {
    this.cancel();
    this.status.isPreview = false;
    this.output.restore();
    this.shown = { cause: "run", source: this.storedSource };
    this.enter("stored");
  }

  /** After an edit: a verdict goes, and any other output is marked as out of date. */
  review(outdated = false): void {
    const stale = outdated || this.shown.source !== this.owner.source();
    if (stale && this.shown.cause === "check") {
      this.output.show(0, []);
      this.shown = { cause: "run", source: "" };
    }
    this.root.toggleAttribute("data-stale", stale);
    if (!this.job) this.status.say(stale ? "Out of date: press Run" : STATUS[this.state]);
  }

  private async preview(): Promise<void> {
    const latest = () => (this.state === "waiting" ? (this.next ?? this.job?.ask) : undefined);
    const ask = latest();
    if (!ask) return;
    this.status.isPreview = false;
    const preview = await ask.preview();
    if (!preview || ask !== latest()) return;
    this.shown = ask;
    this.status.isPreview = true;
    this.output.show(0, preview.blocks);
    announce(() => `${this.owner.title}, stored picture: ${this.output.spoken()}`);
    this.owner.previewed(preview);
  }

  private submit(ask: Ask): void {
    const job = {
      ask,
      sent: false,
      hasOutput: false,
      title: this.owner.title,
      request: () => job.ask.request(this.output.measured.width),
      dispatched: () => {
        job.sent = true;
      },
      hear: (event: JobEvent) => this.hear(job, event),
    };
    this.job = job;
    this.notices.hide("python", "files");
    if (ask.cause === "control") this.output.holdHeight();
    else this.output.release();
    const request = job.request();
    if (request.foreign && hasFiles(request)) this.notices.show("files", FILES_WITHHELD);
    this.root.dataset.cause = ask.cause;
    this.enter(this.python.isFree ? "running" : "waiting");
    this.python.submit(job);
  }

  private hear(job: NonNullable<CellRun["job"]>, event: JobEvent): void {
    switch (event.type) {
      case "queued":
        return this.status.say(`Waiting for “${event.behind}” to end`);
      case "progress":
        if (!event.what) return this.status.say(STATUS.running);
        return this.status.say(
          event.fraction === 1 ? `Starting ${event.what}…` : `Loading ${event.what}…`,
          event.fraction,
        );
      case "started":
        return this.enter("running");
      case "output":
        job.hasOutput = true;
        this.status.isPreview = false;
        this.shown = job.ask;
        // A verdict on code that has been edited since is never shown.
        if (job.ask.cause === "check" && job.ask.source !== this.owner.source())
          return this.review();
        this.root.toggleAttribute("data-streaming", true);
        return this.output.show(event.start, event.blocks);
      case "ask":
        return this.askReader(event.prompt);
      case "needs":
        return this.download(job, event.file);
      case "unreachable":
        return this.offerRetry(job.ask, `Python could not be loaded. ${event.reason}`);
      case "result":
        if (event.missed && event.result.state === "error") {
          this.dropOutput();
          return this.offerRetry(
            job.ask,
            `${PART_MISSED} ${event.missed} ${navigator.onLine ? "" : SAVING_HELPS}`,
          );
        }
        return this.finish(job.ask, event.result.state, event.result);
    }
    if (job.sent && !job.hasOutput && !job.isDownloading)
      this.hear(job, { type: "output", start: 0, blocks: [] });
    if (event.type === "crashed")
      this.output.addError(`${event.reason} A fresh Python has taken over.`);
    this.next = undefined;
    this.finish(job.ask, event.type === "crashed" ? "error" : "stopped");
  }

  private finish(ask: Ask, state: State, result?: Result): void {
    const { next } = this;
    this.job = this.next = undefined;
    this.stopWaiting();
    if (next) this.submit(next);
    else this.enter(state);
    if (result || state === "stopped") {
      announce(
        () =>
          `${this.owner.title}: ${state === "done" ? "" : `${STATUS[state]}. `}${this.output.spoken() || "no output"}`,
      );
    }
    this.owner.finished(ask, result);
  }

  private offerRetry(ask: Ask, text: string): void {
    this.notices.show("python", text, { Retry: () => this.ask(ask) });
    this.next = undefined;
    this.finish(ask, "error");
    this.status.say("Not run. The output is from before.");
  }

  /** What a run said after it failed to get a file is no fault of the reader's code. */
  private dropOutput(): void {
    if (!this.job?.hasOutput) return;
    this.output.restore();
    this.shown = { cause: "run", source: this.storedSource };
  }

  /** The run so far is dropped. It is made again once the file is here. */
  private download(job: NonNullable<CellRun["job"]>, file: LargeFile): void {
    job.isDownloading = true;
    this.dropOutput();
    this.enter("waiting");
    this.status.say("Waiting for a download");
    this.preview();
    this.withdraw = awaitLargeFile(file, find(this.root, "[data-output]"), () => {
      const { next } = this;
      this.next = this.withdraw = undefined;
      this.submit(next ?? job.ask);
    });
  }

  private stopWaiting(): void {
    this.withdraw?.();
    this.withdraw = undefined;
  }

  private askReader(prompt: string): void {
    const field = element("input", { type: "text", autocapitalize: "off", spellcheck: false });
    const label = element("label", {}, element("span", {}, prompt.trim() || "Input"), field);
    const form = element("form", { className: "lc-input" }, label, element("button", {}, "Send"));
    const { activeElement } = document;
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.root.contains(activeElement))
        (activeElement as HTMLElement).focus({ preventScroll: true });
      form.remove();
      this.python.answer(field.value);
    };
    this.withdraw = () => form.remove();
    find(this.root, "[data-output]").after(form);
    if (this.root.contains(activeElement)) field.focus({ preventScroll: true });
    else announce(`${this.owner.title} is waiting for input.`);
  }

  private enter(state: State): void {
    this.state = this.root.dataset.state = state;
    this.root.toggleAttribute("data-streaming", false);
    find(this.root, "[data-action=stop]").setAttribute("aria-disabled", `${!this.job}`);
    if (!this.job) this.review();
    else if (this.job.ask.cause !== "control" || state !== "running")
      this.status.say(STATUS[state]);
    else this.status.sayIfSlow(STATUS.running);
  }
}
