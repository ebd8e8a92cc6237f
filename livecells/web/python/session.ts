// One worker, from its launch to its end.

import type { EarlyWorker } from "../head/context.ts";
import type { FromWorker, ToWorker } from "../protocol.ts";

export class Session {
  ready = false;
  progress: { what: string; fraction: number | null } = { what: "Python", fraction: null };
  /** A Python that has had one of these never gets the other: a cell can leave anything behind. */
  hasHad: "the reader's files" | "foreign code" | undefined;
  private readonly worker: Worker;

  constructor(
    { worker, inbox }: EarlyWorker,
    listener: (session: Session, message: FromWorker) => void,
  ) {
    this.worker = worker;
    const receive = (message: FromWorker) => {
      // A cell could forge a second one, to hand its own WebAssembly to the next worker.
      if (message.type === "ready" && this.ready) return;
      if (message.type === "ready") this.ready = true;
      if (message.type === "progress") this.progress = message;
      else this.progress = { what: "", fraction: null };
      listener(this, message);
    };
    worker.onmessage = (event) => receive(event.data);
    queueMicrotask(() => inbox.forEach(receive));
  }

  send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  end(): void {
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }
}
