/** How far a lesson has got, in the same words wherever lessons are listed. */

export const exercisesDone = (done: number, exercises: number) =>
  `${done === exercises ? "✓ " : ""}${done} of ${exercises} exercises done`;
