// Chooses the screen from the address, which is how a reload keeps the game.

import { button, html, show } from './dom.js';
import { showSetup } from './setup.js';
import { showTable } from './table/screen.js';
import { causeOf, language, switchLanguage, t } from './text/translate.js';
import { showEvents } from './watch.js';

let visit = new AbortController();

function header() {
  const translate = () => {
    switchLanguage();
    route();
  };
  return html(
    'header',
    {},
    html('a', { href: '#/', class: 'brand' }, t('qiyuan')),
    html('a', { href: '#/' }, t('New game')),
    html('a', { href: '#/watch' }, t('Watch')),
    button(language() === 'en' ? '中文' : 'English', translate, { class: 'language' }),
  );
}

async function route() {
  visit.abort();
  visit = new AbortController();
  const main = html('main');
  document.documentElement.lang = language() === 'en' ? 'en' : 'zh-Hans';
  show(document.body, header(), main);
  const [, screen, id] = location.hash.split('/');
  try {
    if (screen === 'table') await showTable(main, encodeURIComponent(id), visit.signal);
    else if (screen === 'watch') await showEvents(main, Number(id ?? 0), visit.signal);
    else await showSetup(main);
  } catch (error) {
    show(main, html('p', { role: 'alert' }, causeOf(error)));
  }
}

addEventListener('hashchange', route);
route();
