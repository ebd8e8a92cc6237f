// One worker, from its launch to its end.

import type { EarlyWorker } from "../head/context.ts";
import type { FromWorker, ToWorker } from "../protocol.ts";

export class Session {
  ready = false;
  progress: { what: string; fraction: number | null } = { what: "Python", fraction: null };
  private readonly worker: Worker;

  constructor(
    { worker, inbox }: EarlyWorker,
    listener: (session: Session, message: FromWorker) => void,
  ) {
    this.worker = worker;
    const receive = (message: FromWorker) => {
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
    this.worker.onmessage = null;
    this.worker.terminate();
  }
}
