// A list that the API gives a page at a time.
import { Resource } from './resource.js';

const PAGE_SIZE = 20;

export class Pages extends Resource {
  #tokens;

  /** `read` is given the paging part of the query, and returns `{items, nextPageToken}`. */
  constructor(read, options) {
    const tokens = [];
    super(() => read({ pageSize: PAGE_SIZE, pageToken: tokens.at(-1) }), options);
    this.#tokens = tokens;
  }

  get number() {
    return this.#tokens.length + 1;
  }

  first() {
    this.#tokens.length = 0;
    this.reset();
  }

  next() {
    this.#tokens.push(this.value.nextPageToken);
    this.reset();
  }

  previous() {
    this.#tokens.pop();
    this.reset();
  }
}
