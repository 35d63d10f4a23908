/** How far a lesson has got, in the same form wherever lessons are listed. */

export const doneOf = (done: number, exercises: number) =>
  `${done === exercises ? "✓ " : ""}${done} of ${exercises}`;
