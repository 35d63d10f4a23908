/** The language of a page of the site or the server. A table has its own, which Python gives it. */

import { ENGLISH, type Language, page, speak, tr } from "../words";

const COOKIE = "porch-language";
const YEAR = 365 * 24 * 3600;
const ATTRIBUTES = ["aria-label", "placeholder", "title", "alt"];
const NOT_THE_TEMPLATES =
  "[translate=no],script,style,pre,.site-output,.site-lesson>div:not([class])";

/** What `frame.html` says of them. */
const marks = document.documentElement.dataset;

/** By code, each as its speakers write it. */
export const languageNames = (): Record<string, string> => JSON.parse(marks.languages ?? "{}");

export const catalogueAddress = (name: string) =>
  new URL(`${marks.catalogues}${name}.json`, document.baseURI).href;

/** The link's, or else the setting's, or else the browser's. */
export function wantedLanguage(): string {
  const linked = new URLSearchParams(location.search).get("lang");
  const chosen = spokenOf([linked, rememberedLanguage()]);
  return page.asked ?? chosen ?? spokenOf(navigator.languages) ?? ENGLISH.code;
}

/** The setting is in Python's store, which comes too late for a page, and never to a server. */
export function rememberLanguage(setting: string): void {
  try {
    // biome-ignore lint/suspicious/noDocumentCookie: Older Safari has no other way.
    document.cookie = `${COOKIE}=${setting};path=/;samesite=lax;max-age=${YEAR}`;
  } catch {
    // A sandboxed frame has no cookies.
  }
}

/** Says the template's words in that language. If it cannot be had, they stay as they are. */
export async function translatePage(asked?: string): Promise<Language> {
  page.asked = spokenOf([asked]) ?? page.asked;
  const code = wantedLanguage();
  findWords();
  const language = await catalogueOf(code);
  if (language && code === wantedLanguage()) {
    page.language = language;
    document.documentElement.lang = code;
    marks.languageChosen = "yes";
    findWords();
    for (const [node, english] of page.words) {
      const said = english.replace(/\S[\s\S]*\S|\S/, (text) =>
        text
          .split(" · ")
          .map((part) => translationOf(part.replace(/\s+/g, " "), language) ?? part)
          .join(" · "),
      );
      if (node.nodeValue !== said) node.nodeValue = said;
    }
  }
  speak(page.language);
  return page.language;
}

/** What to put after a lesson in a list, if its template says that it has no translation. */
export function remarkIfInEnglish(lesson?: Element): HTMLElement[] {
  if (page.language.code === ENGLISH.code || !lesson?.matches("[data-in-english]")) return [];
  const textContent = tr("This lesson is in English.");
  return [Object.assign(document.createElement("small"), { textContent })];
}

const translationOf = (english: string, { page }: Language) =>
  Object.hasOwn(page, english) ? page[english]?.[0] : undefined;

function spokenOf(tags: readonly (string | null | undefined)[]): string | undefined {
  const codes = Object.keys(languageNames());
  const named = (tag = "") => codes.find((code) => code.toLowerCase() === tag.toLowerCase());
  return tags.map((tag) => named(tag ?? "") ?? named(tag?.split(/[-_]/)[0])).find(Boolean);
}

function rememberedLanguage(): string | undefined {
  try {
    return new RegExp(`(?:^| )${COOKIE}=([\\w-]+)`).exec(document.cookie)?.[1];
  } catch {
    return undefined;
  }
}

function catalogueOf(code: string): Promise<Language | null> | Language {
  if (code === ENGLISH.code) return ENGLISH;
  page.catalogues[code] ??= fetch(catalogueAddress(code))
    .then((response) => response.json())
    .catch(() => {
      delete page.catalogues[code];
      return null;
    });
  return page.catalogues[code];
}

/** Only until the page has been read, since what scripts add later may be a user's own text. */
function findWords(): void {
  if (page.isRead) return;
  page.isRead = document.readyState !== "loading";
  const note = (node: Node | null) => {
    if (node?.nodeValue?.trim() && !page.words.has(node)) page.words.set(node, node.nodeValue);
  };
  const visit = (element: Element) => {
    if (element.matches(NOT_THE_TEMPLATES)) return;
    for (const name of ATTRIBUTES) note(element.getAttributeNode(name));
    for (const child of element.childNodes) {
      if (child instanceof Element) visit(child);
      else if (child instanceof Text) note(child);
    }
  };
  visit(document.documentElement);
}
