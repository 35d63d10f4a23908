/** What passes between the site's page and its worker. `hosting/site/worker/` is the other end. */

import type { Trouble } from "./troubles";

export interface Settings {
  /** The way from this page to the top of the site, and to its scripts. */
  root: string;
  assets: string;
  lock: object;
  files: Record<string, { path: string; size: number }>;
}

export type State = Record<string, unknown>;

export type ToPython =
  | { type: "call"; id: number; name: string; arguments: unknown[]; language: string | null }
  | { type: "message"; id: string; content: unknown };

export type AboutModel =
  | { type: "open"; id: string; kind: string; state: State }
  | { type: "change"; id: string; state: State }
  | { type: "message"; id: string; content: unknown }
  | { type: "close"; id: string };

export type FromPython =
  | AboutModel
  | { type: "result"; id: number; value: unknown }
  | { type: "error"; id: number; name: string; text: string }
  | { type: "callback"; id: number; arguments: unknown[] }
  | { type: "progress"; received: number; total: number }
  | { type: "stalled" }
  | { type: "ready" }
  | { type: "settled" }
  | { type: "missed" }
  | { type: "arrived" }
  | { type: "stopped"; cause: Trouble };
