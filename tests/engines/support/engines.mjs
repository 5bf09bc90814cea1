// Starts each engine on a desktop, with one window that every test uses in turn.
import { fileURLToPath } from 'node:url';
import { findEngines } from '../../../scripts/engines.mjs';
import { connectDevTools } from './devtools.mjs';
import { freePort } from './processes.mjs';
import { connectWebDriver } from './webdriver.mjs';

/** Chromium's sandbox cannot run as root, and its watchdog would take a busy machine for a GPU that hangs. */
const CHROMIUM_FLAGS = ['--no-sandbox', '--ignore-gpu-blocklist', '--disable-gpu-watchdog', '--disable-dev-shm-usage'];

async function startQt(qml, start) {
  const output = start(qml, [fileURLToPath(new URL('window.qml', import.meta.url))], {
    QTWEBENGINE_REMOTE_DEBUGGING: `127.0.0.1:${await freePort()}`,
    QTWEBENGINE_CHROMIUM_FLAGS: CHROMIUM_FLAGS.join(' '),
  });
  return connectDevTools(output);
}

export const startQt5 = async ({ start }) => startQt((await findEngines()).oldQml, start);

export const ENGINES = {
  'Qt WebEngine': async ({ start }) => startQt((await findEngines()).qml, start),

  async Firefox({ start }) {
    const { firefox, geckodriver } = await findEngines();
    const port = await freePort();
    const output = start(geckodriver, ['--port', String(port), '--websocket-port', '0']);
    const options = { binary: firefox, args: ['--width=1100', '--height=785'], prefs: { 'webgl.force-enabled': true } };
    return connectWebDriver(port, { 'moz:firefoxOptions': options }, output);
  },

  async WebKitGTK({ start }) {
    const { webkitDriver } = await findEngines();
    const port = await freePort();
    return connectWebDriver(port, {}, start(webkitDriver, [`--port=${port}`]));
  },
};

if (process.env.LANEWAY_OLD_CHROMIUM) {
  ENGINES['Old Chromium'] = ({ start, home }) => {
    const flags = ['--headless', '--use-gl=swiftshader', '--window-size=1100,700', '--remote-debugging-port=0'];
    return connectDevTools(
      start(process.env.LANEWAY_OLD_CHROMIUM, [...CHROMIUM_FLAGS, ...flags, `--user-data-dir=${home}`, 'about:blank']),
    );
  };
}
