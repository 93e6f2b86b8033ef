// A small form in a dialog, which stays open while the API refuses it.
import { t } from '../text/language.js';
import { openDialog } from './feedback.js';
import { Form } from './form.js';
import { html } from './html.js';

/** `fields` is a template as a function of the Form. Resolves when the dialog closes. */
export function openForm({ title, text, fields, action, send }) {
  const form = new Form(() => dialog.draw(content()));
  const content = () => html`
    <form @submit=${form.submit(() => send().then(dialog.close))}>
      <h2 id="dialog-title">${title}</h2>
      <p>${text}</p>
      <div class="fields">${fields(form)}${form.otherMessage()}</div>
      <div class="actions">
        <button type="button" @click=${() => dialog.close()}>${t('action.cancel')}</button>
        <button name="send" class="primary" aria-busy=${form.busy}>${action}</button>
      </div>
    </form>`;
  const dialog = openDialog(content());
  return dialog.closed;
}
