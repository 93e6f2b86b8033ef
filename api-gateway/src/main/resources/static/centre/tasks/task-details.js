// All that is known of a task.
import { describeFilters } from '../export/conditions.js';
import { decimal, duration, moment } from '../text/formats.js';
import { t } from '../text/language.js';
import { html, nothing } from '../ui/html.js';
import { notice } from '../ui/states.js';

const entry = (label, value, width = '') => (value ? html`<div class=${width}><dt>${label}</dt><dd>${value}</dd></div>` : nothing);
const lines = (items) => items.length > 0 && items.map((item) => html`<p>${item}</p>`);

/** A total is one sum, or one for each value of another column, such as the currency. */
const sums = (total) =>
  typeof total === 'object'
    ? lines(Object.entries(total).map(([group, sum]) => html`${decimal(sum)} <small>${group}</small>`))
    : decimal(total);

export const taskNotices = ({ error, warnings }) => html`
  ${error ? notice('bad', error.message) : nothing}
  ${warnings.map((warning) => notice('warn', warning.message))}`;

export function taskDetails(task) {
  const { request, result, startedAt, finishedAt } = task;
  return html`
    ${taskNotices(task)}
    <dl class="entries">
      ${entry(t('field.dataset'), task.dataset)}
      ${entry(t('export.filters'), lines(describeFilters(request.filters)), 'wide')}
      ${entry(t('field.search'), request.search)}
      ${Object.entries(result?.totals ?? {}).map(([column, total]) => entry(t('task.total', { column }), sums(total), 'wide'))}
      ${entry(t('task.file'), result?.fileName)}
      ${entry(t('task.created'), moment(task.createdAt))}
      ${entry(t('task.took'), startedAt && finishedAt && duration((new Date(finishedAt) - new Date(startedAt)) / 1000))}
      ${entry(t('task.keptUntil'), result?.fileName && result.expiresAt && moment(result.expiresAt))}
      ${entry(t('field.timeZone'), request.timeZone)}
      ${entry(t('task.id'), html`<code>${task.id}</code>`, 'wide')}
    </dl>`;
}
