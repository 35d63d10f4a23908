/** One view of a widget: it joins the parts, and redraws them from the latest snapshot. */

import { flag, focused, onClose, whenChanged } from "../dom";
import { type Language, sentences, tr, trIn } from "../words";
import { Bench } from "./bench/bench";
import { Clock } from "./bench/clock";
import { linkNote, takesNoMoves } from "./bench/notices";
import { UnsavedStrip } from "./bench/unsaved";
import { asSentence } from "./bench/words";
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
import { counterpart, speakAtEvents } from "./language";
import type { Board, Intent, Look, Note } from "./messages";
import type { Model } from "./protocol";
import { Announcer } from "./speech";
import { type Stand, Study } from "./study/study";
import { Unanswered } from "./unanswered";

/** The parts that are made with the page's own words in them, and so anew for each language. */
interface Worded {
  language: Language;
  life: AbortController;
  seen: SeenStrip;
  study: Study;
  unsaved: UnsavedStrip;
}

export class View implements Reach {
  board: Board;
  landings: Reach["landings"] = null;
  readonly frame: Frame;

  readonly #bridge: Bridge;
  readonly #felt = new Felt();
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
  readonly #unanswered: Unanswered;
  readonly #left: Stand["left"] = new Map();
  #worded: Worded;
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
    this.#unanswered = new Unanswered(this.#bridge, signal);
    const { snapshot } = this.#bridge;
    this.board = snapshot.board;
    this.#look = snapshot.look;
    this.#saidCount = snapshot.said.count;

    this.frame = new Frame(update, signal);
    const { root, well } = this.frame;
    speakAtEvents(root, this.#bridge.speak, signal);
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

    well.append(this.#felt.root, this.#endBanner.root);
    root.append(well, this.#bench.root, this.#announcer.root);
    this.#worded = this.#makeWorded();
    onClose(signal, () => this.#worded.life.abort());
    this.#bridge.send({ type: "hello" });
  }

  act(intent: Intent): void {
    if (this.#following.handles(intent)) return;
    if (intent.type === "dialog") {
      this.#worded.study.tellPlace();
      this.#dialogs.open(intent.name as string);
    } else if (intent.type === "reload") location.reload();
    else if (!this.#worded.study.handles(intent) && !this.#isWaiting) this.#bridge.send(intent);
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

  #makeWorded(): Worded {
    const bridge = this.#bridge;
    const { frame } = this;
    const life = new AbortController();
    bridge.speak();
    frame.root.lang = bridge.language.code;
    const [seen, unsaved] = [new SeenStrip(), new UnsavedStrip(bridge)];
    frame.root.prepend(unsaved.root, seen.root);
    onClose(life.signal, () => {
      unsaved.root.remove();
      seen.root.remove();
    });
    const study = new Study({
      bridge,
      frame,
      felt: this.#felt,
      tray: this.#bench.tray,
      left: this.#left,
      signal: life.signal,
      act: (intent) => this.act(intent),
      say: (text) => this.say(text),
      redraw: () => this.#update(false),
    });
    return { language: bridge.language, life, seen, study, unsaved };
  }

  /** The frame, the cards and the bridge stay, and with them full screen, a drag and every move. */
  #changeLanguage(): void {
    const { root } = this.frame;
    const hadFocus = root.contains(focused(root));
    const focus = counterpart(root, focused(root));
    this.#dialogs.reopenAfter(() => {
      this.#worded.life.abort();
      this.#worded = this.#makeWorded();
      this.#update();
    });
    if (!hadFocus) return;
    focus()?.focus({ preventScroll: true });
    if (!root.contains(focused(root))) this.#keyboard.goTo();
  }

  /** Measuring makes the browser lay the page out, so a step that changes no size goes without. */
  #update(measures = true): void {
    if (this.signal.aborted) return;
    if (this.#bridge.language !== this.#worded.language) {
      this.#changeLanguage();
      return;
    }
    this.#bridge.speak();
    const { seen, study, unsaved } = this.#worded;
    const { pending, link } = this.#bridge;
    const { root } = this.frame;
    const hadFocus = root.contains(focused(root));
    const snapshot = study.present(this.#bridge.snapshot);
    this.#dealing = snapshot.dealing;
    this.#look = withSystemWishes(snapshot.look, snapshot.served);

    const passing = this.#leadIn.boardFor(snapshot, this.#look.reducedMotion);
    const intents = pending.map(({ intent }) => intent);
    this.board = passing ?? foreseen(snapshot.board, snapshot.landings ?? {}, intents);
    this.landings = passing || this.#isWaiting ? null : (snapshot.landings ?? null);
    const banner = passing ? null : (snapshot.banner ?? null);
    this.#won = banner?.kind === "won";
    const trouble = study.standsAlone ? null : linkNote(link, snapshot);
    // A note is about the position that Python last saw, so it goes once the player moves on.
    const note = trouble ?? (this.board === snapshot.board ? (snapshot.note ?? null) : null);
    this.#note = this.#following.keepUp(note, this.#look.reducedMotion);

    this.#hand.keepUp();
    this.#pointer.oneTap = this.#look.oneTap;
    this.#keyboard.shortcuts = snapshot.keys;
    seen.show(snapshot.seen ?? null);
    seen.light(snapshot.trial ? this.#note?.cards : []);
    const done = snapshot.done ? [`✓ ${trIn("state of an exercise", "Done")}`] : [];
    this.#bench.showFacts([...snapshot.facts, ...done]);
    unsaved.show(snapshot.unsaved ?? null);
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
    study.keepUp();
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
    if (trouble) this.say(sentences(asSentence(trouble.title), trouble.text));
  });

  /** A card that a tap has only lifted would otherwise seem to have done nothing. */
  #heldNote(): Note | null {
    const { card, draggedTo } = this.#hand;
    if (!card || draggedTo || !this.#pointer.isTapping) return null;
    const canMove = this.#hand.marks().glowing?.length;
    const text = canMove
      ? tr("Now tap a place that is lit.")
      : tr("{card} has nowhere to go yet.", { card: printed(card) });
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
