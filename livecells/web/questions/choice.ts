// A question with choices. Each is known by its words.

import type { Kind } from "./question.ts";

export const choice: Kind = (form, answer) =>
  [...form.querySelectorAll<HTMLElement>("[data-choice]")].find(
    (reply) => reply.dataset.choice === answer,
  ) ?? "Choose an answer first.";
