/**
 * One press of "Play it" goes on to the end of the advice, a move at a time.
 *
 * Python makes one move for each message, and offers the next as an ordinary button marked
 * `onward`. The view that was pressed goes on pressing that button. So stopping needs no message,
 * at most one move is ever on its way, and a page that is closed leaves nothing running.
 */

import { onClose } from "../../dom";
import { sentences, tr, trIn } from "../../words";
import type { Bridge } from "../bridge";
import type { Intent, Note } from "../messages";
import { isForHost } from "./host-keys";

const PACE_MS = 260;
/** Cards that jump rather than glide would flicker at the usual pace. */
const CALM_PACE_MS = 500;
const DOUBLE_PRESS_MS = 450;

const STOP: Intent = { type: "stop-following" };
const onwardOf = (note?: Note | null) => note?.actions.find(({ intent }) => intent.onward)?.intent;

export class Following {
  #running = false;
  /** When "Play it" was pressed, if nothing else has been since. */
  #pressedAt: number | null = null;
  #steppedAt = 0;
  #timer = 0;
  #announced = false;

  constructor(
    private readonly bridge: Bridge,
    root: HTMLElement,
    felt: HTMLElement,
    private readonly say: (text: string) => void,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    // On the window, so that a key or tap stops it wherever the focus has gone.
    const early = { capture: true, signal };
    addEventListener("keydown", (event) => this.#keyed(event, root), early);
    addEventListener("pointerdown", (event) => this.#tapped(event, root, felt), early);
    document.addEventListener("visibilitychange", () => this.#stop(), { signal });
    onClose(signal, () => clearTimeout(this.#timer));
  }

  /** Whether moves are going by too quickly for each to be read out. */
  get isUnderWay(): boolean {
    return this.#running && !!onwardOf(this.bridge.snapshot.note);
  }

  /** Hears all that the player does, and returns whether there is nothing left to send. */
  handles(intent: Intent): boolean {
    if (intent.type !== "follow") {
      this.#pressedAt = null;
      this.#stop();
      return intent.type === STOP.type;
    }
    if (this.#justPressed()) return true;
    this.#pressedAt = this.#steppedAt = performance.now();
    this.#running = true;
    this.#announced = false;
    return false;
  }

  /** Called at every redraw. Gives the note to show in place of Python's. */
  keepUp(note: Note | null, reducedMotion: boolean): Note | null {
    const { pending, link, snapshot } = this.bridge;
    const onward = onwardOf(snapshot.note);
    const lostTouch = link !== "live" && link !== "busy";
    if (lostTouch || !(pending.length || onward)) this.#running = false;
    clearTimeout(this.#timer);
    if (!this.#running || !onward) return note;
    // Translators: "it" is the playing of the advice, move after move.
    const how = tr("Any key or tap stops it.");
    if (!this.#announced) this.say(sentences(tr("Playing on."), how));
    this.#announced = true;
    if (!pending.length) {
      const due = this.#steppedAt + (reducedMotion ? CALM_PACE_MS : PACE_MS);
      this.#timer = setTimeout(() => this.#step(onward), due - performance.now());
    }
    const actions = [{ label: trIn("button", "Stop"), intent: STOP }];
    return note && { ...note, text: sentences(note.text, how), actions };
  }

  #step(onward: Intent): void {
    this.#steppedAt = performance.now();
    this.bridge.send(onward);
  }

  #stop(): void {
    if (!this.#running) return;
    const wasUnderWay = this.isUnderWay;
    this.#running = false;
    if (wasUnderWay) {
      const { pending, snapshot, speak } = this.bridge;
      speak();
      // The answer to a move that is still on its way will speak for itself.
      this.say(sentences(tr("Stopped."), !pending.length && snapshot.said.text));
    }
    this.changed();
  }

  #justPressed(): boolean {
    return this.#pressedAt !== null && performance.now() - this.#pressedAt < DOUBLE_PRESS_MS;
  }

  /** A key that stops it does nothing else, since the cards may have moved as it was pressed. */
  #keyed(event: KeyboardEvent, root: HTMLElement): void {
    const isOurs = event.composedPath().includes(root) && !isForHost(event);
    const follows = this.bridge.snapshot.keys[event.key.toLowerCase()]?.type === "follow";
    const presses = follows || event.key === "Enter" || event.key === " ";
    const doubled = this.#justPressed() && (follows || (presses && this.#running));
    const held = presses && event.repeat && this.#pressedAt !== null;
    if (isOurs && (doubled || held || this.isUnderWay)) swallow(event);
    if (!(isOurs && (doubled || held))) this.#stop();
  }

  #tapped(event: PointerEvent, root: HTMLElement, felt: HTMLElement): void {
    const path = event.composedPath();
    const on = (name: string) => path.includes(root.querySelector(name) as EventTarget);
    // A double click is one press, though the note may have shrunk from under its second click.
    if (on(".porch-bench") && this.#justPressed()) return;
    // "Stop" must stay under the finger until it is clicked.
    if (on(".porch-note") && path.some((target) => target instanceof HTMLButtonElement)) return;
    if (this.isUnderWay && path.includes(felt)) swallow(event);
    this.#stop();
  }
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
