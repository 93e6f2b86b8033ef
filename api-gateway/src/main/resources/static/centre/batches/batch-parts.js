// What the list of batches and the view of one have in common.
import { call } from '../api/http.js';
import { isUnderway } from '../tasks/task-progress.js';
import { percent } from '../text/formats.js';
import { t } from '../text/language.js';
import { actionButton, confirm } from '../ui/feedback.js';
import { html, nothing, svg } from '../ui/html.js';
import { facts, relativeTime } from '../ui/parts.js';
import { retry } from './retry.js';

const SEGMENTS = ['FAILED', 'SUCCEEDED', 'CANCELLED', 'RUNNING'];

/** A batch's own changes are not in the event stream. */
export const refreshMs = (batches) => (!batches || batches.some(isUnderway) ? 2_000 : 10_000);

export const tenantsOf = (batch, ...statuses) => statuses.reduce((sum, status) => sum + (batch.tenantCounts[status] ?? 0), 0);

export const ownerOf = ({ owner }, user) => user.isOperator && owner && t('tenant.named', { tenant: owner });

export const batchFacts = (batch, user) =>
  facts(batch.period, batch.revision > 1 && t('batch.revision', batch), ownerOf(batch, user), relativeTime(batch.createdAt));

export function batchProgress(batch) {
  const count = tenantsOf(batch, 'QUEUED', ...SEGMENTS);
  if (!count) return batch.error ? html`<p class="cause">${batch.error.message}</p>` : facts(t('batch.noTenants'));
  const failed = tenantsOf(batch, 'FAILED');
  const done = tenantsOf(batch, 'SUCCEEDED');
  const segment = (status, index) => svg`
    <rect data-status=${status} height="1" width=${tenantsOf(batch, status)} x=${tenantsOf(batch, ...SEGMENTS.slice(0, index))}/>`;
  return html`
    <div class="meter">
      <svg class="segments" viewBox="0 0 ${count} 1" preserveAspectRatio="none" aria-hidden="true">${SEGMENTS.map(segment)}</svg>
      <span>${percent(done / count)}</span>
    </div>
    ${facts(t('batch.done', { done, count }), failed && html`<em class="bad">${t('batch.failed', { failed })}</em>`)}`;
}

export function batchAction(batch, refresh) {
  async function cancel() {
    if (await confirm(t('batch.cancelTitle'), t('batch.cancelText', batch), t('batch.cancel'))) {
      await call('POST', `batches/${batch.id}/cancel`).finally(refresh);
    }
  }

  if (isUnderway(batch)) return actionButton('cancel', 'close', t('action.cancel'), cancel);
  if (batch.status === 'FAILED' || batch.status === 'CANCELLED') {
    return actionButton('retry', 'again', t('action.retry'), () => retry(batch).finally(refresh));
  }
  return nothing;
}
