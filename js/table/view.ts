/** One view of a widget: it joins the parts, and redraws them from the latest snapshot. */

import { flag, focused, whenChanged } from "../dom";
import { Bench } from "./bench/bench";
import { Clock } from "./bench/clock";
import { linkNote, takesNoMoves } from "./bench/notices";
import { UnsavedStrip } from "./bench/unsaved";
import { EndBanner } from "./board/banner";
import { Felt } from "./board/felt";
import { LeadIn } from "./board/lead-in";
import { foreseen } from "./board/piles";
import { SeenStrip } from "./board/seen";
import { Sounds } from "./board/sounds";
import { Bridge } from "./bridge";
import { Dialogs } from "./dialogs/dialogs";
import { Frame, withSystemWishes } from "./frame";
import { dropSecondClicks } from "./input/clicks";
import { Following } from "./input/following";
import { Hand, type Reach } from "./input/hand";
import { keepFocusWhileAway } from "./input/host-keys";
import { Keyboard } from "./input/keyboard";
import { printed } from "./input/keypad";
import { Pointer } from "./input/pointer";
import type { Board, Intent, Look, Note } from "./messages";
import type { Model } from "./protocol";
import { Announcer } from "./speech";
import { Study } from "./study/study";
import { Unanswered } from "./unanswered";

const FELT_LABEL =
  "Card table. Arrow keys go from pile to pile, Enter picks up and puts down, " +
  "D turns the stock, F sends a card home, U undoes, H gives a hint.";

export class View implements Reach {
  board: Board;
  landings: Reach["landings"] = null;
  readonly frame: Frame;

  readonly #bridge: Bridge;
  readonly #felt = new Felt(FELT_LABEL);
  readonly #seen = new SeenStrip();
  readonly #hand = new Hand(this);
  readonly #bench = new Bench((intent) => this.act(intent));
  readonly #endBanner = new EndBanner((intent) => this.act(intent));
  readonly #announcer = new Announcer();
  readonly #following: Following;
  readonly #keyboard: Keyboard;
  readonly #pointer: Pointer;
  readonly #dialogs: Dialogs;
  readonly #leadIn: LeadIn;
  readonly #clock: Clock;
  readonly #sounds: Sounds;
  readonly #study: Study;
  readonly #unsaved: UnsavedStrip;
  readonly #unanswered: Unanswered;
  #dealing = "";
  #look: Look;
  #note: Note | null = null;
  #won = false;
  #summedUpAt = -1;
  #saidCount: number;

  constructor(
    model: Model,
    private readonly signal: AbortSignal,
  ) {
    const update = () => this.#update();
    this.#bridge = new Bridge(model, update, signal);
    this.#unsaved = new UnsavedStrip(this.#bridge);
    this.#unanswered = new Unanswered(this.#bridge, signal);
    const { snapshot } = this.#bridge;
    this.board = snapshot.board;
    this.#look = snapshot.look;
    this.#saidCount = snapshot.said.count;

    this.frame = new Frame(update, signal);
    const { root, well } = this.frame;
    const say = (text: string) => this.say(text);
    this.#following = new Following(this.#bridge, root, this.#felt.root, say, update, signal);
    this.#keyboard = new Keyboard(this, this.#hand, this.#felt, root, signal);
    const touched = (pile: number | null) => this.#keyboard.follow(pile);
    this.#pointer = new Pointer(this, this.#hand, this.#felt, touched, signal);
    keepFocusWhileAway(root, () => this.#keyboard.goTo(), signal);
    dropSecondClicks(root, () => this.#pointer.cancel(), signal);
    this.#sounds = new Sounds(root, signal);
    this.#dialogs = new Dialogs(this.#bridge, root, () => this.#keyboard.goTo());
    this.#leadIn = new LeadIn(snapshot.revision, update, signal);
    const report = () => this.#bridge.send({ type: "time" });
    this.#clock = new Clock(this.#bench.clock, () => this.#atTable(), report, signal);
    this.#bridge.takeSeconds = () => this.#clock.take();

    this.#study = new Study({
      bridge: this.#bridge,
      frame: this.frame,
      felt: this.#felt,
      tray: this.#bench.tray,
      signal,
      act: (intent) => this.act(intent),
      say,
      redraw: () => this.#update(false),
    });

    well.append(this.#felt.root, this.#endBanner.root);
    root.append(this.#unsaved.root, this.#seen.root, well, this.#bench.root, this.#announcer.root);
    this.#bridge.send({ type: "hello" });
  }

  act(intent: Intent): void {
    if (this.#following.handles(intent)) return;
    if (intent.type === "dialog") {
      this.#study.tellPlace();
      this.#dialogs.open(intent.name as string);
    } else if (intent.type === "reload") location.reload();
    else if (!this.#study.handles(intent) && !this.#isWaiting) this.#bridge.send(intent);
  }

  say(text: string): void {
    this.#announcer.say(text);
  }

  /** Redraws the cards alone. This is all that runs while a card is being dragged. */
  draw(): void {
    this.#felt.draw(this.board, this.#dealing, this.#look, {
      ...this.#hand.marks(),
      ...this.#keyboard.marks(),
      hinted: this.#note?.cards,
      hintedPlaces: this.#note?.places,
      won: this.#won,
    });
    if (this.frame.root.classList.contains("porch-slim")) {
      this.#bench.letNoteRise(this.#felt.layout.freeBelow(this.board));
    }
    const isSmallTalk = !this.#note || (this.#note.tone === "plain" && !this.#note.title);
    this.#bench.showNote((isSmallTalk && this.#heldNote()) || this.#note);
  }

  /** Measuring makes the browser lay the page out, so a step that changes no size goes without. */
  #update(measures = true): void {
    if (this.signal.aborted) return;
    const { pending, link } = this.#bridge;
    const { root } = this.frame;
    const hadFocus = root.contains(focused(root));
    const snapshot = this.#study.present(this.#bridge.snapshot);
    this.#dealing = snapshot.dealing;
    this.#look = withSystemWishes(snapshot.look, snapshot.served);

    const passing = this.#leadIn.boardFor(snapshot, this.#look.reducedMotion);
    const intents = pending.map(({ intent }) => intent);
    this.board = passing ?? foreseen(snapshot.board, snapshot.landings ?? {}, intents);
    this.landings = passing || this.#isWaiting ? null : (snapshot.landings ?? null);
    const banner = passing ? null : (snapshot.banner ?? null);
    this.#won = banner?.kind === "won";
    const trouble = this.#study.standsAlone ? null : linkNote(link, snapshot);
    // A note is about the position that Python last saw, so it goes once the player moves on.
    const note = trouble ?? (this.board === snapshot.board ? (snapshot.note ?? null) : null);
    this.#note = this.#following.keepUp(note, this.#look.reducedMotion);

    this.#hand.keepUp();
    this.#pointer.oneTap = this.#look.oneTap;
    this.#keyboard.shortcuts = snapshot.keys;
    this.#seen.show(snapshot.seen ?? null);
    this.#seen.light(snapshot.trial ? this.#note?.cards : []);
    this.#bench.showFacts(snapshot.done ? [...snapshot.facts, "✓ Done"] : snapshot.facts);
    this.#unsaved.show(snapshot.unsaved ?? null);
    // With :has(), every change to the table would restyle all of its cards.
    flag(root, "noteless", !this.#note);
    this.#bench.showButtons(snapshot.buttons);
    this.#clock.follow(snapshot.clock, !pending.length);
    this.#endBanner.show(banner);
    this.#sounds.follow(this.#look.sound, this.board, this.#dealing, this.#won);
    this.#dialogs.update();

    const size = measures && this.frame.fit(this.#look, snapshot.served);
    if (size) {
      this.#felt.resize(size.width, size.height, this.#look.leftHanded);
      this.#pointer.cancel();
    }
    this.draw();

    const isNews = snapshot.said.count !== this.#saidCount && !this.#following.isUnderWay;
    if (isNews) this.say(snapshot.said.text);
    this.#saidCount = snapshot.said.count;
    this.#sayTrouble(trouble);
    this.#study.keepUp();
    root.dataset.revision = `${snapshot.revision}`;
    root.dataset.pending = `${pending.length}`;
    // A button that has done its work and gone must not leave the keys to the notebook.
    if (hadFocus && !root.contains(focused(root))) this.#keyboard.goTo();
    this.#unanswered.keepUp();
    if (banner?.isSummedUp === false && this.#summedUpAt !== snapshot.revision) {
      this.#summedUpAt = snapshot.revision;
      this.#bridge.send({ type: "sum-up" });
    }
  }

  readonly #sayTrouble = whenChanged((trouble: Note | null) => {
    if (trouble) this.say(`${trouble.title}. ${trouble.text}`);
  });

  /** A card that a tap has only lifted would otherwise seem to have done nothing. */
  #heldNote(): Note | null {
    const { card, draggedTo } = this.#hand;
    if (!card || draggedTo || !this.#pointer.isTapping) return null;
    const canMove = this.#hand.marks().glowing?.length;
    const text = canMove
      ? "Now tap a place that is lit."
      : `${printed(card)} has nowhere to go yet.`;
    return { tone: "plain", title: "", text, cards: [], places: [], odds: null, actions: [] };
  }

  get #isWaiting(): boolean {
    return takesNoMoves(this.#bridge.link, this.#bridge.snapshot);
  }

  #atTable(): boolean {
    const attended = !document.hidden && document.hasFocus() && !this.#dialogs.isOpen;
    return attended && this.frame.root.matches(":focus-within");
  }
}
