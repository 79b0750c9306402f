// The script of the live scoreboard, which is the only page that has one. It puts new standings into the open
// page, because a reload would lose the reader's place, and a reload that failed would never be tried again.

export const UPDATE_SECONDS = 10;

export const LIVE_SCRIPT = `
const PROBE = '#probe';
const find = (selector, within = document) => within.querySelector(selector);
let updatedAt = new Date();
let probe;
let silences = 0;

function report(hasFailed) {
  if (!hasFailed) updatedAt = new Date();
  const trouble = hasFailed ? ' Newer standings could not be loaded. Trying again.' : '';
  find('footer').textContent = 'Last updated at ' + updatedAt.toLocaleTimeString() + '.' + trouble;
  find('footer').className = hasFailed ? 'warning' : '';
}

// The box that scrolls stays in the page, and so keeps its place and the focus.
function show(source) {
  const page = new DOMParser().parseFromString(source, 'text/html');
  if (!source.trimEnd().endsWith('</html>') || !find('.screen .board', page)) return report(true);
  document.title = page.title;
  for (const part of ['header', '.board', 'section > p'])
    if (!find(part).isEqualNode(find(part, page))) find(part).replaceWith(find(part, page));
  report(false);
}

function askServer() {
  fetch(location.href, { cache: 'no-store', signal: AbortSignal.timeout(${UPDATE_SECONDS}_000) })
    .then((response) => response.text())
    .then(show, () => report(true));
}

// A page may not fetch a file, but it may embed one. The embedded copy of this script sends its page back.
function askFile() {
  // A copy that loaded and sent nothing has no script: it is the final scoreboard, written without --watch.
  // The message may come just after the load, so one silence proves nothing.
  silences = probe?.hasLoaded && !probe.hasAnswered ? silences + 1 : 0;
  if (silences > 1) return location.reload();
  probe?.remove();
  probe = Object.assign(document.createElement('object'), { inert: true, type: 'text/html' });
  probe.data = '?' + Date.now() + PROBE;
  probe.onload = ({ target }) => (target.hasLoaded = true);
  probe.onerror = () => report(true);
  document.body.append(probe);
}

function hearProbe({ source, data }) {
  if (!probe || source !== probe.contentWindow) return;
  probe.hasAnswered = true;
  show(data);
}

// For a reload by hand, after which a browser restores the place in the page, but not in a box within it.
function keepPlace(box) {
  const key = 'place in ' + location.pathname;
  box.scrollTo(...JSON.parse(sessionStorage.getItem(key) ?? '[0, 0]'));
  const save = () => sessionStorage.setItem(key, JSON.stringify([box.scrollLeft, box.scrollTop]));
  addEventListener('pagehide', save);
}

addEventListener('DOMContentLoaded', () => {
  const isFile = location.protocol === 'file:';
  // The footer comes last, so a page without one is still being copied.
  if (isFile && location.hash === PROBE)
    return parent.postMessage(find('footer') ? document.documentElement.outerHTML : '', '*');
  addEventListener('message', hearProbe);
  setInterval(isFile ? askFile : askServer, ${UPDATE_SECONDS}_000);
  report(false);
  keepPlace(find('.scroll'));
});
`;
