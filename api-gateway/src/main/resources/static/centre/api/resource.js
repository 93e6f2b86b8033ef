// Something that a view reads from the API and keeps fresh.
import { Problem } from './http.js';
import { onLive } from './live.js';

const SHORTEST_GAP_MS = 300;

/** `value` is undefined until the first answer. It is kept when a later read fails, which sets `problem`. */
export class Resource {
  value;
  problem;
  #read;
  #signal;
  #onChange;
  #interval;
  #timer;
  #reading = false;
  #wanted = false;
  #generation = 0;

  /**
   * Reads now, after each reconnect and, with `everyMs`, again that long after each read while the tab is in view.
   * `everyMs` may be a function of the value.
   */
  constructor(read, { signal, onChange, everyMs }) {
    this.#read = read;
    this.#signal = signal;
    this.#onChange = onChange;
    onLive('open', signal, () => this.refresh());
    this.#interval = typeof everyMs === 'function' ? everyMs : () => everyMs;
    queueMicrotask(() => this.refresh());
  }

  /** However often it is called, one read runs at a time, and the last one starts after the last call. */
  async refresh() {
    this.#wanted = true;
    if (this.#reading) return;
    this.#reading = true;
    while (this.#wanted && !this.#signal.aborted) {
      this.#wanted = false;
      await this.#readOnce();
      if (this.#wanted) await new Promise((resolve) => setTimeout(resolve, SHORTEST_GAP_MS));
    }
    this.#reading = false;
    clearTimeout(this.#timer);
    const interval = !this.#signal.aborted && this.#interval(this.value);
    if (interval) this.#timer = setTimeout(() => document.hidden || this.refresh(), interval);
  }

  /** For when the question has changed: neither the value nor an answer on its way is of use. */
  reset() {
    this.#generation++;
    this.value = this.problem = undefined;
    this.#onChange();
    this.refresh();
  }

  async #readOnce() {
    const generation = this.#generation;
    let outcome;
    try {
      outcome = { value: await this.#read(), problem: undefined };
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      outcome = { problem };
    }
    if (generation === this.#generation) {
      Object.assign(this, outcome);
      this.#onChange();
    }
  }
}
