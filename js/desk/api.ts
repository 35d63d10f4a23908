/** Asking the server of `porch class`: hosting/desk/api.py. */

const PATIENCE_MS = 10_000;

/** The server's own no. Any other failure is the network's, and is worth trying again. */
export class Refusal extends Error {
  constructor(
    readonly why: string,
    words: string,
  ) {
    super(words);
  }
}

export async function ask<Answer>(
  route: string,
  secret = "",
  message?: object,
  keepalive = false,
): Promise<Answer> {
  const response = await fetch(`../api/${route}`, {
    method: message ? "POST" : "GET",
    headers: secret ? { Authorization: `Bearer ${secret}` } : {},
    body: message && JSON.stringify(message),
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
    keepalive,
  });
  if (response.status === 404) throw new Refusal("absent", "There is no live class here.");
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.cause, answer.words);
  return answer;
}

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
