/** A table with no Python behind it: it shows one snapshot, and no move changes that. */

import { speak, tr } from "../words";
import { escaped } from "./bench/words";
import { languageIn } from "./language";
import type { Envelope, Note, Snapshot } from "./messages";
import type { Model } from "./protocol";

const onlyAPicture = (): Note => ({
  tone: "plain",
  title: tr("This is only a picture"),
  text: tr("To play, open the notebook and run its cells."),
  cards: [],
  places: [],
  odds: null,
  actions: [],
});

/** `words` is its `Language` as JSON, and `reply` the note with which it answers the player. */
export function stillModel(snapshot: Snapshot, words = "", reply = snapshot.note ?? null): Model {
  const listeners = new Set<() => void>();
  return {
    get: (name) => (name === "_words" ? words : JSON.stringify(snapshot)),
    on: (event, listener) => event === "change:_snapshot" && listeners.add(listener as () => void),
    off: (_, listener) => listeners.delete(listener as () => void),
    // Each message is answered, or the view would say that Python is not answering.
    send(content) {
      const { type, sender, number } = content as Envelope;
      snapshot.answered[sender] = number;
      if (type !== "hello") snapshot.note = reply;
      if (reply && snapshot.quiz) snapshot.quiz.verdict = { ...reply, html: escaped(reply.text) };
      queueMicrotask(() => {
        for (const listener of listeners) listener();
      });
    },
  };
}

/** For a widget in an exported notebook. A replay needs no Python, and so can still be stepped. */
export function pictureOf(model: Model): Model {
  const snapshot: Snapshot = JSON.parse(model.get("_snapshot"));
  const words = model.get("_words");
  speak(languageIn(words));
  const note = onlyAPicture();
  const unplayable = { buttons: [], keys: {}, landings: undefined, study: undefined };
  if ("timeline" in snapshot) return stillModel({ ...snapshot, ...unplayable }, words, note);
  const banner = snapshot.banner && { ...snapshot.banner, actions: [] };
  const idle = { ...unplayable, clock: undefined, menu: undefined };
  return stillModel({ ...snapshot, ...idle, banner, note }, words);
}
