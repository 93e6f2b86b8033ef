import { t } from '../text/language.js';
import { html } from './html.js';

const ZONES = html`
  <datalist id="time-zones">${Intl.supportedValuesOf('timeZone').map((zone) => html`<option value=${zone}></option>`)}</datalist>`;

export const timeZoneField = (form, draft) =>
  form.field('timeZone', t('field.timeZone'), html`${form.input(draft, 'timeZone', { list: 'time-zones' })}${ZONES}`);
