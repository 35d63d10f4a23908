/** The piles' numbers, and the parts of a host through which messages pass. */

import type { Envelope, FromPython } from "./messages";

/** The 13 piles are known by their index: stock, waste, four foundations, seven columns. */
export const STOCK = 0;
export const WASTE = 1;
export const FIRST_FOUNDATION = 2;
export const FIRST_COLUMN = 6;
export const PILES = 13;

export const isColumn = (pile: number) => pile >= FIRST_COLUMN;
export const isFoundation = (pile: number) => pile >= FIRST_FOUNDATION && pile < FIRST_COLUMN;

/** The part of anywidget's model that is used here. */
export interface Model {
  /** The snapshot, as JSON. */
  get(name: "_snapshot"): string;
  /** A `Language`, as JSON. English has none. */
  get(name: "_words"): string | undefined;
  send(content: Envelope | { type: "front-end" }): void;
  on(event: string, listener: (content: FromPython) => void): void;
  off(event: string, listener: (content: FromPython) => void): void;
  /** Not part of anywidget's contract: only Jupyter's own front ends have it. */
  widget_manager?: { kernel?: Kernel | null; get_state?(): Promise<unknown> };
}

export interface Kernel {
  status?: string;
  connectionStatus?: string;
  connectionStatusChanged?: Record<"connect" | "disconnect", (listener: () => void) => void>;
}
