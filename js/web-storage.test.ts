import { afterEach, expect, test, vi } from "vitest";
import { parsed, WebStorage } from "./web-storage";

const storage = new WebStorage("localStorage", "ours:");

afterEach(() => vi.unstubAllGlobals());

test("only what is under the prefix is listed, without the prefix", () => {
  vi.stubGlobal("localStorage", { "ours:a": "1", "theirs:b": "2" });
  expect(storage.all()).toEqual({ a: "1" });
});

test("storage that is blocked reads as empty, and says that it kept nothing", () => {
  vi.stubGlobal("localStorage", undefined);
  expect([storage.get("a"), storage.set("a", "1"), storage.all()]).toEqual([null, false, {}]);
});

test("damaged text is read as nothing", () => {
  expect([parsed('{"a":1}'), parsed('{"a"'), parsed(null)]).toEqual([{ a: 1 }, null, null]);
});
