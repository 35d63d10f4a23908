/** Asking the server of `porch class`: hosting/classroom/api.py. */

import { homeAddress } from "../addresses";
import { tr } from "../words";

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

/** From a plain web host that has a page for every path, or from a network's own sign-in page. */
export class StrangeAnswer extends Error {}

export async function ask<Answer>(
  route: string,
  secret = "",
  message?: object,
  keepalive = false,
): Promise<Answer> {
  const response = await fetch(`${homeAddress()}api/${route}`, {
    method: message ? "POST" : "GET",
    headers: {
      "Accept-Language": document.documentElement.lang,
      ...(secret && { Authorization: `Bearer ${secret}` }),
    },
    body: message && JSON.stringify(message),
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
    keepalive,
  });
  if (response.status === 404) throw new Refusal("absent", tr("There is no live class here."));
  if (response.status < 500 && !response.headers.get("Content-Type")?.includes("json")) {
    throw new StrangeAnswer();
  }
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.cause, answer.words);
  return answer;
}

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
