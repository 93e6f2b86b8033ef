// The page's language, and the locale of its numbers and dates.
import en from './en.js';
import zh from './zh.js';

const KEY = 'sluice.language';
const ENGLISH = { tag: 'en', name: 'English', messages: en };
const CHINESE = { tag: 'zh-CN', name: '中文', messages: zh };

const browserIsChinese = navigator.language.startsWith('zh');
const isChinese = (localStorage.getItem(KEY) ?? navigator.language).startsWith('zh');
const language = isChinese ? CHINESE : ENGLISH;
export const otherLanguage = isChinese ? ENGLISH : CHINESE;

/** The browser's own, unless the user has asked for the other language. */
export const locale = isChinese === browserIsChinese ? navigator.language : language.tag;

document.documentElement.lang = language.tag;

export function switchLanguage() {
  localStorage.setItem(KEY, otherLanguage.tag);
  location.reload();
}

/** The message, with each `{name}` filled in. A message that is a pair is singular and plural of `count`. */
export function t(key, values = {}) {
  const message = language.messages[key] ?? key;
  const form = Array.isArray(message) ? message[values.count === 1 ? 0 : 1] : message;
  return form.replace(/\{(\w+)}/g, (_, name) => values[name]?.toLocaleString(locale) ?? '');
}
