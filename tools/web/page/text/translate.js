// English texts are their own keys, so one that has no translation is still shown.

import { CHINESE } from './chinese.js';
import { CHINESE_CAUSES } from './chinese_causes.js';

export function language() {
  const chosen = localStorage.getItem('language') ?? navigator.language;
  return chosen.startsWith('zh') ? 'zh' : 'en';
}

export function switchLanguage() {
  localStorage.setItem('language', language() === 'en' ? 'zh' : 'en');
}

/** @param {string} english @param {(string | number)[]} values For {0}, {1} and so on. */
export function t(english, ...values) {
  const known = language() === 'zh' && Object.hasOwn(CHINESE, english);
  return (known ? CHINESE[english] : english).replace(
    /\{(\d)\}/g,
    (gap, i) => `${values[i] ?? gap}`,
  );
}

/** One of the engine's refusals, which come in English. @param {string} cause */
export function explain(cause) {
  const known = language() === 'zh' && CHINESE_CAUSES.find(([pattern]) => pattern.test(cause));
  if (!known) return cause;
  const [pattern, chinese] = known;
  return chinese.replace(/\$(\d)/g, (_, i) => pattern.exec(cause)?.[i] ?? '');
}

/** @param {unknown} error */
export const causeOf = (error) => explain(error instanceof Error ? error.message : `${error}`);
