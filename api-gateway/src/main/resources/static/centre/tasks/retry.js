// Retries a task. An export's password is erased when it ends, so the API may want one again.
import { call } from '../api/http.js';
import { t } from '../text/language.js';
import { openForm } from '../ui/form-dialog.js';

export async function retry(task) {
  const send = (body) => call('POST', `tasks/${task.id}/retry`, { body });
  try {
    await send();
  } catch (problem) {
    if (problem.field !== 'password') throw problem;
    const draft = {};
    const options = { type: 'password', autocomplete: 'new-password', required: true };
    await openForm({
      title: t('retry.title'),
      text: t('retry.text', task),
      fields: (form) => form.field('password', t('export.password'), form.input(draft, 'password', options), t('export.passwordHint')),
      action: t('action.retry'),
      send: () => send(draft),
    });
  }
}
