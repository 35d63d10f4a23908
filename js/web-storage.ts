/** localStorage and sessionStorage, where either may be blocked or full. Nothing here throws. */

export class WebStorage {
  /** The storage goes by its name, since where it is blocked even naming it in code throws. */
  constructor(
    private readonly kind: "localStorage" | "sessionStorage",
    readonly prefix: string,
  ) {}

  get(name: string): string | null {
    return this.#try((storage) => storage.getItem(this.prefix + name), null);
  }

  /** Null removes it. Gives whether that worked. */
  set(name: string, text: string | null): boolean {
    return this.#try((storage) => {
      if (text === null) storage.removeItem(this.prefix + name);
      else storage.setItem(this.prefix + name, text);
      return true;
    }, false);
  }

  /** All that is under the prefix, by the rest of its key. */
  all(): Record<string, string> {
    const ours = this.#try(Object.entries<string>, []).filter(([key]) =>
      key.startsWith(this.prefix),
    );
    return Object.fromEntries(ours.map(([key, text]) => [key.slice(this.prefix.length), text]));
  }

  #try<Result>(use: (storage: Storage) => Result, otherwise: Result): Result {
    try {
      return use(globalThis[this.kind]);
    } catch {
      return otherwise;
    }
  }
}

/** Null for no text, or for text that is no JSON. */
export function parsed(text: string | null) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}
