/**
 * A double click on a button is one press. The first click often changes what lies under the
 * pointer, so the second would skip a puzzle, press a button of the dialog that has just opened,
 * or tap a card that the dialog had covered.
 */

/** Buttons that are meant to be pressed in quick succession, such as Undo, have this class. */
const REPEATS = ".porch-repeats";

export function dropSecondClicks(root: HTMLElement, dropTap: () => void, signal: AbortSignal) {
  let pressed: Element | null = null;
  const buttonOf = ({ target }: Event) => (target as Element).closest("button");
  const isSecond = (event: MouseEvent) =>
    event.detail > 1 && !!pressed && !(buttonOf(event) === pressed && pressed.matches(REPEATS));

  // Pointer events come first, but only mouse events count clicks.
  const down = (event: MouseEvent) => {
    if (event.detail <= 1) pressed = null;
    if (!isSecond(event)) return;
    event.preventDefault();
    dropTap();
  };
  const click = (event: MouseEvent) => {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else pressed = event.detail ? buttonOf(event) : null;
  };
  root.addEventListener("mousedown", down, { capture: true, signal });
  root.addEventListener("click", click, { capture: true, signal });
}
