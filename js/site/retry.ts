/** Tries until it works: at ever longer intervals, and at once when the network comes back. */
export async function keepTrying(works: () => Promise<boolean>, longestMs: number): Promise<void> {
  for (let wait = 1000; !(await works().catch(() => false)); wait = Math.min(2 * wait, longestMs)) {
    const waiting = new AbortController();
    await new Promise((resolve) => {
      setTimeout(resolve, wait);
      addEventListener("online", resolve, { signal: waiting.signal });
    });
    waiting.abort();
  }
}
