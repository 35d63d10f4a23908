/** Quiet card sounds, made of filtered noise. Nothing is set up until they are turned on. */

import type { Board } from "../messages";
import { isFoundation, STOCK } from "../protocol";

/** A brush of card on cloth: the middle of its pitch in hertz, its seconds, and its loudness. */
type Brush = [pitch: number, seconds: number, gain: number];

const TURN: Brush = [2600, 0.09, 0.1];
const PLACE: Brush = [700, 0.07, 0.3];
const HOME: Brush = [1500, 0.06, 0.22];
const RIFFLE = { cards: 12, apart: 0.045 };
const CHIME_HZ = [523, 659, 784, 1047];

/** Browsers allow a page only a few of these, so all tables share one. */
let speaker: AudioContext | undefined;

export class Sounds {
  #on = false;
  #heard: { sizes: number[]; dealing: string; won: boolean } | null = null;

  constructor(
    private readonly root: HTMLElement,
    signal: AbortSignal,
  ) {
    // Safari starts sound only within a touch or a key press, and Python's answer comes later.
    for (const type of ["pointerup", "keydown"]) {
      root.addEventListener(type, () => this.#on && awake(), { signal });
    }
  }

  /** Sounds whatever has changed. Only the table that is being played at is heard. */
  follow(on: boolean, board: Board, dealing: string, won: boolean): void {
    const [before, wasOn] = [this.#heard, this.#on];
    const sizes = board.piles.map((cards) => cards.length);
    this.#heard = { sizes, dealing, won };
    this.#on = on;
    if (!on || !before || !this.root.matches(":focus-within")) return;

    const gain = (pile: number) => (sizes[pile] ?? 0) - (before.sizes[pile] ?? 0);
    const grown = sizes.findIndex((_, pile) => gain(pile) > 0);
    if (dealing !== before.dealing) {
      for (let card = 0; card < RIFFLE.cards; card++) brush(TURN, card * RIFFLE.apart);
    } else if (won && !before.won) chime();
    else if (gain(STOCK)) brush(TURN);
    else if (grown >= 0 || !wasOn) brush(isFoundation(grown) ? HOME : PLACE);
  }
}

function awake(): AudioContext {
  speaker ??= new AudioContext();
  speaker.resume();
  return speaker;
}

function brush([pitch, seconds, gain]: Brush, delay = 0): void {
  const audio = awake();
  const length = Math.ceil(seconds * audio.sampleRate);
  const buffer = audio.createBuffer(1, length, audio.sampleRate);
  buffer.getChannelData(0).set(Array.from({ length }, () => 2 * Math.random() - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  // No two cards fall quite alike.
  const frequency = pitch * (0.9 + Math.random() / 5);
  const band = noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }));
  play(noise, band, gain, seconds, delay);
}

function chime(): void {
  CHIME_HZ.forEach((frequency, note) => {
    const tone = new OscillatorNode(awake(), { frequency });
    play(tone, tone, 0.05, 0.9, note * 0.13);
  });
}

/** Starts `source`, and lets what comes out of `output` swell at once and die away. */
function play(
  source: AudioScheduledSourceNode,
  output: AudioNode,
  gain: number,
  seconds: number,
  delay: number,
): void {
  const { context } = source;
  const start = context.currentTime + delay;
  const fader = new GainNode(context, { gain: 0 });
  fader.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(gain, start + 0.006)
    .exponentialRampToValueAtTime(gain / 100, start + seconds);
  output.connect(fader).connect(context.destination);
  source.start(start);
  source.stop(start + seconds);
}
