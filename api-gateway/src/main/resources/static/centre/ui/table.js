import { html, repeat } from './html.js';

/** `columns` are pairs of a label and a function from a row to its cell. The first heads the row. */
export const table = (name, rows, keyOf, [[firstLabel, firstCell], ...others]) => html`
  <table id=${name}>
    <thead>
      <tr><th scope="col">${firstLabel}</th>${others.map(([label]) => html`<th scope="col">${label}</th>`)}</tr>
    </thead>
    <tbody>
      ${repeat(rows, keyOf, (row) => html`
        <tr data-id=${keyOf(row)}>
          <th scope="row">${firstCell(row)}</th>
          ${others.map(([label, cell]) => html`<td data-label=${label}>${cell(row)}</td>`)}
        </tr>`)}
    </tbody>
  </table>`;
