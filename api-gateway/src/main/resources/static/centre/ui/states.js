// What a view shows in place of its content: loading, empty or failed.
import { t } from '../text/language.js';
import { html, nothing } from './html.js';
import { icon } from './icons.js';

export const emptyState = (symbol, title, hint, action = nothing) => html`
  <div class="state">
    <span class="symbol">${icon(symbol)}</span>
    <h2>${title}</h2>
    <p>${hint}</p>
    ${action}
  </div>`;

export const notice = (tone, text) => html`
  <p class="notice ${tone}">${icon(tone === 'good' ? 'check' : 'warning')}<span>${text}</span></p>`;

const loading = () => html`
  <div class="skeleton" role="status" aria-label=${t('state.loading')}><i></i><i></i><i></i></div>`;

/** The resource's content once there is some. A failed refresh leaves it in place, under a warning. */
export function whenLoaded(resource, content) {
  const { value, problem } = resource;
  if (value !== undefined) {
    return html`${problem ? notice('warn flush', t('state.stale', { cause: problem.message })) : nothing}${content(value)}`;
  }
  if (!problem) return loading();
  const retry = html`<button @click=${() => resource.reset()}>${icon('again')} ${t('state.retry')}</button>`;
  return html`<div role="alert">${emptyState('warning', t('state.failed'), problem.message, retry)}</div>`;
}
