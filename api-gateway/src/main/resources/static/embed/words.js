// What the button says. Numbers follow the user's locale.
const count = (rows) => rows.toLocaleString(navigator.language);

const ENGLISH = {
  label: 'Export',
  cancel: 'Cancel',
  starting: 'Starting…',
  waiting: 'Waiting…',
  cancelled: 'Cancelled',
  unreachable: 'The export service cannot be reached. Try again.',
  rows: (rows, total) => (total ? `${count(rows)} of ${count(total)} rows` : `${count(rows)} rows`),
  done: (rows) => `Exported ${count(rows)} ${rows === 1 ? 'row' : 'rows'}`,
};

const CHINESE = {
  label: '导出',
  cancel: '取消',
  starting: '正在开始…',
  waiting: '等待中…',
  cancelled: '已取消',
  unreachable: '无法连接导出服务，请重试。',
  rows: (rows, total) => (total ? `${count(rows)} / ${count(total)} 行` : `${count(rows)} 行`),
  done: (rows) => `已导出 ${count(rows)} 行`,
};

export function wordsFor(language) {
  const words = (language || navigator.language).startsWith('zh') ? CHINESE : ENGLISH;
  const standing = ({ status, waitingFor, progress: { rows, totalRows } }) => {
    if (status === 'QUEUED' || waitingFor) return words.waiting;
    return rows || totalRows ? words.rows(rows, totalRows) : words.starting;
  };
  return { ...words, standing };
}
