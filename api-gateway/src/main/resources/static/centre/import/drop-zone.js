// Takes one file, dropped or picked.
import { size } from '../text/formats.js';
import { t } from '../text/language.js';
import { toast } from '../ui/feedback.js';
import { html } from '../ui/html.js';
import { icon } from '../ui/icons.js';

export function dropZone(form, draft) {
  const { file } = draft;

  function take(files) {
    if (files.length > 1) toast(t('import.oneFile'), 'bad');
    else if (files.length === 1) draft.file = files[0];
  }

  function pick(input) {
    take(input.files);
    // Otherwise choosing the same file again, after mending it, would fire no event.
    input.value = '';
  }

  const hover = (isOver) => (event) => {
    event.preventDefault();
    event.currentTarget.classList.toggle('over', isOver);
  };

  function drop(event) {
    hover(false)(event);
    form.change(() => take(event.dataTransfer.files))(event);
  }

  return html`
    <div class="field" data-field="file">
      <label class="drop" @dragover=${hover(true)} @dragleave=${hover(false)} @drop=${drop}>
        <input type="file" name="file" accept=".xlsx,.xls,.csv,.tsv,.txt" @change=${form.change(pick)}>
        <span class="symbol">${icon(file ? 'file' : 'import')}</span>
        <b>${file ? file.name : t('import.drop')}</b>
        <small>${file ? t('import.replace', { size: size(file.size) }) : t('import.formats')}</small>
      </label>
      ${form.message('file')}
    </div>`;
}
