/** How far a lesson has got, in the same form wherever lessons are listed. */

import { trIn, trPlural } from "./words";

const tick = (done: number, exercises: number) => (done === exercises ? "✓ " : "");

export const doneOf = (done: number, exercises: number) =>
  tick(done, exercises) + trIn("exercises done", "{done} of {count}", { done, count: exercises });

export const exercisesDone = (done: number, exercises: number) =>
  tick(done, exercises) +
  trPlural("{done} of {count} exercise done", "{done} of {count} exercises done", exercises, {
    done,
  });
