import { t } from './text/translate.js';

/** @param {string} path @param {RequestInit} [request] @returns {Promise<any>} */
async function call(path, request) {
  const response = await fetch(`api/v1/${path}`, request).catch(() => {
    throw new Error(t('The server does not answer.'));
  });
  const json = await response.json();
  if (!response.ok) throw new Error(json.error, { cause: response.status });
  return json;
}

/** @param {string} path @param {Record<string, string | number | undefined>} query */
export function get(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return call(`${path}?${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`);
}

/** @param {string} path @param {object} body */
export function post(path, body = {}) {
  const headers = { 'Content-Type': 'application/json' };
  return call(path, { method: 'POST', headers, body: JSON.stringify(body) });
}

/** Opens a game on the server and goes to it. @param {string} path @param {object} body */
export async function openTable(path, body) {
  const { id } = await post(path, body);
  location.hash = `#/table/${id}`;
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
