/** Giving the player a file. */

/** Whether it began. A sandboxed frame may forbid that, and an older browser does not let on. */
export function download(
  name: string,
  type: string,
  text: string,
): "begun" | "forbidden" | "unknown" {
  const { navigation } = window as { navigation?: EventTarget };
  const listening = new AbortController();
  navigation?.addEventListener("navigate", () => listening.abort(), { signal: listening.signal });
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const begun = listening.signal.aborted || window === top;
  listening.abort();
  return begun ? "begun" : navigation ? "forbidden" : "unknown";
}

/** A file's name made of a title or a student's name. */
export function fileName(name: string, ending: string): string {
  return `${name.replace(/[^\p{L}\p{M}\p{N} '-]+/gu, " ").trim() || "work"}.${ending}`;
}
