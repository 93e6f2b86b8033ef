// A request's filters as a list of conditions that a form can edit, and back.
import { Problem } from '../api/http.js';
import { t } from '../text/language.js';

const TIMES = ['date', 'datetime', 'timestamp'];
const ORDERED = ['between', 'eq', 'ne', 'gt', 'gte', 'lt', 'lte', 'in', 'notIn', 'isNull', 'notNull'];

export const isTime = (type) => TIMES.includes(type);
export const isList = (operator) => operator === 'in' || operator === 'notIn';
export const hasNamedValues = (column) => Object.keys(column.values ?? {}).length > 0;

/** The operators that suit a column, the likeliest first. `between` and `notNull` are the form's own. */
export function operatorsFor(column) {
  if (hasNamedValues(column)) return ['in', 'notIn', 'isNull', 'notNull'];
  if (column.type === 'text') return ['eq', 'ne', 'contains', 'prefix', 'in', 'notIn', 'isNull', 'notNull'];
  if (column.type === 'binary') return ['eq', 'ne', 'in', 'notIn', 'isNull', 'notNull'];
  return isTime(column.type) ? ORDERED.filter((operator) => !isList(operator)) : ORDERED;
}

export const operatorLabel = (operator, type) =>
  t(isTime(type) && /^[gl]te?$/.test(operator) ? `operator.time.${operator}` : `operator.${operator}`);

export const newCondition = (column, operator) => ({ column, operator, value: '', upTo: '', values: [] });

export function toConditions(filters = {}) {
  return Object.entries(filters).flatMap(([column, tests]) => {
    const { gte, lte, ...others } = tests;
    const isRange = gte !== undefined && lte !== undefined;
    const conditions = Object.entries(isRange ? others : tests).map(([operator, operand]) => {
      if (operator === 'isNull') return newCondition(column, operand ? 'isNull' : 'notNull');
      const filled = isList(operator) ? { values: operand.map(asText) } : { value: asText(operand) };
      return { ...newCondition(column, operator), ...filled };
    });
    const range = isRange ? [{ ...newCondition(column, 'between'), value: asText(gte), upTo: asText(lte) }] : [];
    return [...range, ...conditions];
  });
}

/** The API takes true and false for a flag, and 1 and 0 as their text. */
const asText = (operand) => String(typeof operand === 'boolean' ? Number(operand) : operand);

/** The API's operators and operands for one condition. Numbers stay text, which keeps every digit. */
export function testsOf({ operator, value, upTo, values }) {
  if (operator === 'between') return { ...(value && { gte: value }), ...(upTo && { lte: upTo }) };
  if (operator === 'isNull' || operator === 'notNull') return { isNull: operator === 'isNull' };
  return { [operator]: isList(operator) ? values.filter((item) => item !== '') : value };
}

export function toFilters(conditions) {
  const filters = new Map();
  for (const condition of conditions) {
    const earlier = filters.get(condition.column) ?? {};
    const tests = testsOf(condition);
    const repeated = Object.keys(tests).find((operator) => operator in earlier);
    if (repeated) throw new Problem({ field: `filters.${condition.column}.${repeated}`, detail: t('export.twice') });
    filters.set(condition.column, { ...earlier, ...tests });
  }
  return filters.size ? Object.fromEntries(filters) : undefined;
}

export function describeFilters(filters) {
  const MOST_VALUES = 8;
  return toConditions(filters).map(({ column, operator, value, upTo, values }) => {
    const listed = values.slice(0, MOST_VALUES).join(', ') + (values.length > MOST_VALUES ? ', …' : '');
    const operand = upTo ? `${value} – ${upTo}` : value || listed;
    return `${column} ${operatorLabel(operator, /^\d{4}-/.test(value) ? 'date' : 'text')} ${operand}`;
  });
}
