// What the export form edits, and the request that it stands for.
import { timeZone } from '../text/formats.js';
import { wholeNumber } from '../ui/form.js';
import { toConditions, toFilters } from './conditions.js';

/** The part that depends on the dataset: everything in it, or what an earlier request chose. */
export const contentOf = (dataset, request = {}) => ({
  dataset: dataset.name,
  columns: request.columns ?? dataset.columns.map((column) => column.name),
  conditions: toConditions(request.filters),
  params: { ...request.params },
  search: request.search ?? '',
  sortBy: request.sort?.replace(/^-/, '') ?? '',
  direction: request.sort?.startsWith('-') ? '-' : '',
});

export const draftOf = (dataset, request) => ({
  ...contentOf(dataset, request),
  name: request?.name ?? '',
  format: request?.format ?? 'xlsx',
  // An earlier request that named no zone meant UTC, and its dates must mean the same again.
  timeZone: request ? (request.timeZone ?? 'UTC') : timeZone,
  rowsPerFile: String(request?.rowsPerFile ?? ''),
  priority: String(request?.priority ?? 5),
  zip: request?.zip ?? false,
  snapshot: request?.consistency === 'snapshot',
  csv: { delimiter: ',', bom: true, formulaGuard: true, ...request?.csv },
  password: '',
});

export const requestOf = (draft) => ({
  dataset: draft.dataset,
  name: draft.name || undefined,
  format: draft.format,
  columns: draft.columns,
  filters: toFilters(draft.conditions),
  params: Object.keys(draft.params).length ? draft.params : undefined,
  search: draft.search || undefined,
  sort: draft.sortBy ? draft.direction + draft.sortBy : undefined,
  timeZone: draft.timeZone,
  rowsPerFile: wholeNumber(draft.rowsPerFile),
  priority: Number(draft.priority),
  zip: draft.zip || undefined,
  consistency: draft.snapshot ? 'snapshot' : undefined,
  csv: draft.format === 'csv' ? draft.csv : undefined,
  password: draft.password || undefined,
});
