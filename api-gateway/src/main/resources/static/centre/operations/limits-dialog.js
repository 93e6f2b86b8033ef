// Edits the limits of one tenant or one source.
import { call, get } from '../api/http.js';
import { t } from '../text/language.js';
import { openDialog, toast } from '../ui/feedback.js';
import { Form, wholeNumber } from '../ui/form.js';
import { html } from '../ui/html.js';

export const limitsPath = (kind, name) => `${kind}/${encodeURIComponent(name)}/limits`;

/** `kind` is `tenants` or `sources`. Resolves when the dialog closes. */
export async function editLimits(kind, name) {
  const path = limitsPath(kind, name);
  const limits = await get(path);
  const keys = Object.keys(limits);
  const draft = Object.fromEntries(keys.map((key) => [key, String(limits[key])]));
  const form = new Form(() => dialog.draw(content()));

  async function save() {
    // Only what was changed, so that the rest goes on following the defaults.
    const changed = keys.filter((key) => draft[key] !== String(limits[key]));
    await call('PUT', path, { body: Object.fromEntries(changed.map((key) => [key, wholeNumber(draft[key])])) });
    dialog.close();
    toast(t('limits.saved'));
  }

  const content = () => html`
    <form @submit=${form.submit(save)}>
      <h2 id="dialog-title">${t(`limits.${kind}`, { name })}</h2>
      <p>${t(`limits.${kind}Hint`)}</p>
      <div class="fields">
        ${keys.map((key) => form.field(key, t(`limits.${kind}.${key}`), form.input(draft, key, { inputmode: 'numeric', required: true })))}
        ${form.otherMessage()}
      </div>
      <div class="actions">
        <button type="button" @click=${() => dialog.close()}>${t('action.cancel')}</button>
        <button name="save" class="primary" aria-busy=${form.busy}>${t('action.save')}</button>
      </div>
    </form>`;

  const dialog = openDialog(content());
  await dialog.closed;
}
