// Edits the limits of one tenant or one source.
import { call, get } from '../api/http.js';
import { t } from '../text/language.js';
import { toast } from '../ui/feedback.js';
import { openForm } from '../ui/form-dialog.js';
import { wholeNumber } from '../ui/form.js';

export const limitsPath = (kind, name) => `${kind}/${encodeURIComponent(name)}/limits`;

/** `kind` is `tenants` or `sources`. Resolves when the dialog closes. */
export async function editLimits(kind, name) {
  const path = limitsPath(kind, name);
  const limits = await get(path);
  const keys = Object.keys(limits);
  const draft = Object.fromEntries(keys.map((key) => [key, String(limits[key])]));

  async function save() {
    // Only what was changed, so that the rest goes on following the defaults.
    const changed = keys.filter((key) => draft[key] !== String(limits[key]));
    await call('PUT', path, { body: Object.fromEntries(changed.map((key) => [key, wholeNumber(draft[key])])) });
    toast(t('limits.saved'));
  }

  await openForm({
    title: t(`limits.${kind}`, { name }),
    text: t(`limits.${kind}Hint`),
    fields: (form) =>
      keys.map((key) => form.field(key, t(`limits.${kind}.${key}`), form.input(draft, key, { inputmode: 'numeric', required: true }))),
    action: t('action.save'),
    send: save,
  });
}
