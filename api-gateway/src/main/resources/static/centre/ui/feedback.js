// Telling the user how an action went, and asking before one that cannot be undone.
import { Problem } from '../api/http.js';
import { t } from '../text/language.js';
import { html, render } from './html.js';
import { notice } from './states.js';

const TOAST_MS = { good: 5_000, bad: 12_000 };

export function toast(text, tone = 'good') {
  const element = document.getElementById('toasts').appendChild(document.createElement('div'));
  render(notice(tone, text), element);
  setTimeout(() => element.remove(), TOAST_MS[tone]);
}

/** A listener that runs `action` once at a time, marks its control as busy meanwhile, and shows a refusal. */
export const attempt = (action) => async (event) => {
  const control = event.currentTarget;
  if (control.ariaBusy) return;
  control.ariaBusy = 'true';
  try {
    await action(event);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    toast(problem.message, 'bad');
  } finally {
    control.ariaBusy = null;
  }
};

/** Resolves to whether the user agreed. */
export function confirm(title, text, action) {
  const dialog = document.getElementById('dialog');
  render(html`
    <form method="dialog">
      <h2 id="dialog-title">${title}</h2>
      <p>${text}</p>
      <div class="actions">
        <button value="no" autofocus>${t('confirm.keep')}</button>
        <button value="yes" class="destructive">${action}</button>
      </div>
    </form>`, dialog);
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes'), { once: true });
  });
}

export function saveFile(url, fileName = '') {
  Object.assign(document.createElement('a'), { href: url, download: fileName }).click();
}
