import { afterEach, expect, test, vi } from "vitest";
import { Bridge } from "./table/bridge";
import { wishes } from "./table/language";
import type { Envelope, FromPython } from "./table/messages";
import type { Model } from "./table/protocol";
import { spoken } from "./table/speech";
import { ENGLISH, listed, number, sentences, speak, tr, trIn, trPlural } from "./words";

const FRENCH = {
  code: "fr",
  page: {
    "{count} card": ["{count} carte", "{count} cartes"],
    "{rank} of hearts": ["{rank} de cœur"],
    "rank of a card\x04Queen": ["Dame"],
  },
};
const cards = (count: number) => trPlural("{count} card", "{count} cards", count);

function onPage(lang: string, dataset = {}, languages = ["de-AT", "de"]): void {
  vi.stubGlobal("document", { documentElement: { lang, dataset } });
  vi.stubGlobal("navigator", { languages });
}

afterEach(() => {
  speak(ENGLISH);
  vi.unstubAllGlobals();
});

test("plurals, numbers and lists follow the language", () => {
  expect([0, 1, 1200].map(cards)).toEqual(["0 cards", "1 card", "1,200 cards"]);
  expect(listed(["a", "b", "c"])).toBe("a, b and c");
  speak(FRENCH);
  expect([0, 1, 2].map(cards)).toEqual(["0 carte", "1 carte", "2 cartes"]);
  expect(cards(2_000_000)).toMatch(/ cartes$/);
  expect([number(0.5, 1), listed(["a", "b"])]).toEqual(["0,5", "a et b"]);
});

test("a message that has no translation stays English, and a place is filled only once", () => {
  speak(FRENCH);
  expect([tr("constructor"), tr("Queen"), trIn("chess", "Queen")]).toEqual([
    "constructor",
    "Queen",
    "Queen",
  ]);
  expect(tr("{one} {other}", { one: "{other}", other: "$&" })).toBe("{other} $&");
});

test("cards are read out in the language, and Chinese has no space between sentences", () => {
  expect(spoken("Q♥, 10♠")).toBe("Queen of hearts, 10 of spades");
  speak(FRENCH);
  expect(spoken("Q♥, 10♥")).toBe("Dame de cœur, 10 de cœur");
  speak({
    code: "zh",
    page: { "two sentences in a row\x04{first} {second}": ["{first}{second}"] },
  });
  expect(sentences("好。", false, "行。")).toBe("好。行。");
});

test("a page's own language comes before the browser's, unless it is an English that nobody chose", () => {
  onPage("en");
  expect(wishes()).toBe("de-AT,de");
  onPage("en", { languageChosen: "" });
  expect(wishes()).toBe("en,de-AT,de");
  onPage("zh-CN");
  expect(wishes()).toBe("zh-CN,de-AT,de");
  onPage("", {}, Array(99).fill("pt-BR"));
  expect(wishes()).toBe(Array(33).fill("pt-BR").join());
});

test("a table takes a language with its snapshot, keeps its moves, and hears replies in it", async () => {
  onPage("en");
  const traits = { _snapshot: '{"received":0,"revision":0,"answered":{}}', _words: "" };
  const listeners: Record<string, (content?: unknown) => void> = {};
  const sent: Envelope[] = [];
  const model: Model = {
    get: (name) => traits[name],
    send: (content) => sent.push(content as Envelope),
    on: (event, listener) => {
      listeners[event] = (content) => listener(content as FromPython);
    },
    off: () => {},
  };
  const life = new AbortController();
  const bridge = new Bridge(model, () => {}, life.signal);
  const said = bridge.ask<number>({ type: "record" }).then(cards);
  bridge.send({ type: "turn" });
  expect(sent.map(({ languages }) => languages)).toEqual(["de-AT,de", undefined]);

  traits._words = JSON.stringify(FRENCH);
  listeners["change:_snapshot"]?.();
  expect([bridge.language.code, bridge.pending.length]).toEqual(["fr", 2]);
  listeners["msg:custom"]?.({ type: "reply", sender: sent[0]?.sender, number: 1, data: 2 });
  expect(await said).toBe("2 cartes");
  life.abort();
});
