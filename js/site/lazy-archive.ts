/**
 * An archive of modules that are needed later, or never. `worker/lazy_imports.py` imports from it.
 */

import { keepTrying } from "./retry";

const LONGEST_WAIT_MS = 8000;

export class LazyArchive {
  #fetched = false;
  #fetching: Promise<void> | undefined;

  /**
   * `missed` is told when an import has had to go without it, and given its arrival to wait for.
   */
  constructor(
    private readonly address: string,
    private readonly size: number,
    private readonly keep: (data: Uint8Array) => void,
    private readonly missed: (arrival: Promise<void>) => void,
  ) {}

  fetchSoon(): Promise<void> {
    this.#fetching ??= keepTrying(
      async () => this.#fetched || this.#take(await (await fetch(this.address)).arrayBuffer()),
      LONGEST_WAIT_MS,
    );
    return this.#fetching;
  }

  /** Whether it is there. An import cannot wait for a promise, but a worker may block. */
  fetchNow(): boolean {
    if (this.#fetched) return true;
    const request = new XMLHttpRequest();
    request.open("GET", this.address, false);
    request.responseType = "arraybuffer";
    try {
      request.send();
      if (this.#take(request.response)) return true;
    } catch {
      // There is no network.
    }
    this.missed(this.fetchSoon());
    return false;
  }

  /** What has another size is a host's page of error, whatever its status. */
  #take(data: ArrayBuffer): boolean {
    if (!this.#fetched && data.byteLength === this.size) {
      this.keep(new Uint8Array(data));
      this.#fetched = true;
    }
    return this.#fetched;
  }
}
