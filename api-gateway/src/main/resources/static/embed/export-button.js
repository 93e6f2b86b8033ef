// <sluice-export-button>: starts an export, shows its progress, and then downloads the file.
import { Client, Refusal } from './client.js';
import { styles } from './styles.js';
import { wordsFor } from './words.js';

const FIRST_POLL_MS = 200;
const SLOWEST_POLL_MS = 1_000;

const element = (tag, attributes) => {
  const created = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => created.setAttribute(name, value));
  return created;
};

class SluiceExportButton extends HTMLElement {
  static observedAttributes = ['disabled', 'lang'];

  #button = element('button', { part: 'button', type: 'button' });
  #label = this.#button.appendChild(element('slot', {}));
  #progress = element('progress', { part: 'progress' });
  #message = element('span', { part: 'message', role: 'status' });
  #cancel = element('button', { part: 'cancel', type: 'button' });
  #client = new Client((options) => this.getToken(options));
  #task = null;
  #busy = false;

  // `getToken`, `filters` and `request` are not declared, so that values set before this script ran are kept.

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [styles];
    root.append(this.#button, this.#progress, this.#message, this.#cancel);
    this.#button.onclick = () => this.start();
    this.#cancel.onclick = () => this.#cancelTask();
  }

  connectedCallback() {
    this.#draw();
  }

  attributeChangedCallback() {
    this.#draw();
  }

  /** Exports with the filters as they are now. Does nothing while an export is under way. */
  async start() {
    if (this.#busy) return;
    this.#busy = true;
    this.#task = null;
    this.#say(this.#words.starting);
    try {
      await this.#finish(await this.#follow(await this.#submit()));
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#busy = false;
      this.#draw();
    }
  }

  #submit() {
    if (typeof this.getToken !== 'function') {
      throw new Refusal({ code: 'no-token', detail: "Set the button's getToken property to a function that gives a token." });
    }
    const attribute = (name) => this.getAttribute(name) ?? undefined;
    return this.#client.submit({
      dataset: attribute('dataset'),
      name: attribute('name'),
      format: attribute('format'),
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      filters: this.filters ?? this.#filtersAttribute(),
      ...this.request,
    });
  }

  #filtersAttribute() {
    try {
      return JSON.parse(this.getAttribute('filters')) ?? undefined;
    } catch (error) {
      throw new Refusal({ code: 'invalid-request', field: 'filters', detail: `The filters attribute is not JSON: ${error.message}` });
    }
  }

  /** Polls, since a stream would hold one of the browser's few connections for each button on the page. */
  async #follow(task) {
    this.#emit('start', task);
    for (let wait = FIRST_POLL_MS; ['QUEUED', 'RUNNING'].includes(task.status); wait = Math.min(wait * 1.5, SLOWEST_POLL_MS)) {
      this.#task = task;
      this.#say(this.#words.standing(task));
      this.#emit('progress', task);
      await new Promise((resolve) => setTimeout(resolve, wait));
      task = await this.#client.call('GET', `tasks/${task.id}`);
    }
    this.#task = null;
    return task;
  }

  async #finish(task) {
    if (task.status === 'FAILED') throw new Refusal({ code: task.error.code, detail: task.error.message });
    if (task.status === 'CANCELLED') {
      this.#say(this.#words.cancelled);
      this.#emit('cancel', task);
      return;
    }
    const { url } = await this.#client.call('POST', `tasks/${task.id}/links`);
    this.#say([this.#words.done(task.result.rows), ...task.warnings.map(({ message }) => message)].join(' · '));
    if (this.#emit('done', { task, url })) element('a', { href: url, download: '' }).click();
  }

  #cancelTask() {
    // The next poll shows the outcome; 409 means that the task had just ended.
    this.#client.call('POST', `tasks/${this.#task.id}/cancel`).catch((error) => error.status === 409 || this.#fail(error));
  }

  #fail(error) {
    this.#say(error.status === 0 ? this.#words.unreachable : error.message, true);
    this.#emit('error', { code: error.code, detail: error.message, field: error.field });
  }

  #emit(name, detail) {
    return this.dispatchEvent(new CustomEvent(`sluice-${name}`, { detail, bubbles: true, composed: true, cancelable: true }));
  }

  get #words() {
    return wordsFor(this.closest('[lang]')?.lang);
  }

  #say(text, isError = false) {
    this.#message.textContent = text;
    this.#message.part.toggle('error', isError);
    this.#draw();
  }

  #draw() {
    const { rows, totalRows } = this.#task?.progress ?? {};
    this.#label.textContent = this.#progress.ariaLabel = this.#words.label;
    this.#cancel.textContent = this.#words.cancel;
    this.#button.disabled = this.hasAttribute('disabled');
    this.#button.ariaDisabled = String(this.#busy);
    this.#progress.hidden = !this.#busy;
    this.#cancel.hidden = !this.#busy || !this.#task;
    if (totalRows) this.#progress.value = rows / totalRows;
    else this.#progress.removeAttribute('value');
  }
}

if (!customElements.get('sluice-export-button')) customElements.define('sluice-export-button', SluiceExportButton);
