/**
 * All that a page says passes through here, as what Python says does through `porch_widget/text`.
 *
 * Two tables on one page may differ in language, so each calls `speak` before it says anything.
 * For that reason `tr` is never called while a module loads.
 */

/** By the English, a translation, or one for each plural form. */
export interface Language {
  code: string;
  page: Record<string, string[]>;
}

type Places = Record<string, string | number>;

export const ENGLISH: Language = { code: "en", page: {} };
const CONTEXT_END = "\x04";
const PLURAL_ORDER = ["zero", "one", "two", "few", "many", "other"];
const PLACE = /\{(\w+)\}/g;

interface Page {
  language: Language;
  /** A language that goes before the visitor's own, such as an assignment's. */
  asked?: string;
  catalogues: Record<string, Promise<Language | null>>;
  /** The template's texts, each with its English. */
  words: Map<Node, string>;
  isRead?: boolean;
}

/** What `pages/language.ts` knows. A page has several bundles, each with a copy of this module. */
const shared = globalThis as { porchPage?: Page };
shared.porchPage ??= { language: ENGLISH, catalogues: {}, words: new Map() };
export const page = shared.porchPage;

let ofATable: Language | undefined;
const spoken = () => ofATable ?? page.language;

export function speak(language: Language): void {
  ofATable = language === page.language ? undefined : language;
}

/** For `Intl`. Our English puts the day before the month, and no comma before "and". */
export const locale = () => (spoken().code === "en" ? "en-GB" : spoken().code);

/** A number is written as a quantity, 1,200, so give a deal's number as text. */
export const tr = (message: string, places?: Places) => filled(formOf(message), places);

/** For English that has several meanings, or that a translator could not place. */
export const trIn = (context: string, message: string, places?: Places) =>
  filled(spoken().page[context + CONTEXT_END + message]?.[0] ?? message, places);

export function trPlural(one: string, many: string, count: number, places?: Places): string {
  const forms = spoken().page[one];
  const english = count === 1 ? one : many;
  return filled(forms ? pluralForm(forms, count) : english, { count, ...places });
}

/** A sentence with elements in its places, such as a link or a key, to be appended. */
export function trNodes(message: string, places: Record<string, Node | string>): (Node | string)[] {
  return formOf(message)
    .split(PLACE)
    .map((part, index) => (index % 2 ? (places[part] ?? "") : part));
}

export const sentences = (...whole: (string | false | null | undefined)[]) =>
  whole.filter(Boolean).join(trIn("two sentences in a row", "{first} {second}", NEITHER));

/** Such as "column 3, 2 face down". */
export const facts = (...items: (string | false | null | undefined)[]) =>
  items.filter(Boolean).join(trIn("two facts in a row", "{first}, {second}", NEITHER));

export const listed = (items: string[], type: Intl.ListFormatType = "conjunction") =>
  new Intl.ListFormat(locale(), { type }).format(items);

export const number = (value: number, digits = 0) =>
  value.toLocaleString(locale(), { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** Of a share from 0 to 1. */
export const percentage = (share: number) => share.toLocaleString(locale(), { style: "percent" });

const NEITHER = { first: "", second: "" };

const formOf = (message: string) =>
  (Object.hasOwn(spoken().page, message) && spoken().page[message]?.[0]) || message;

/** gettext has the forms in this order too, but none for millions and fractions. */
function pluralForm(forms: string[], count: number): string {
  const rules = new Intl.PluralRules(locale());
  const used: string[] = rules.resolvedOptions().pluralCategories;
  const index = PLURAL_ORDER.filter((kind) => used.includes(kind)).indexOf(rules.select(count));
  return forms[Math.min(index, forms.length - 1)] as string;
}

function filled(form: string, places?: Places): string {
  if (!places) return form;
  return form.replace(PLACE, (_, name: string) => {
    const value = places[name] ?? "";
    // Most are small, and `Intl` is slow to start.
    return typeof value === "number" && Math.abs(value) >= 1000 ? number(value) : `${value}`;
  });
}
