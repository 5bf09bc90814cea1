// Steers Firefox or WebKitGTK through WebDriver. Playwright can steer only its own builds of them.
import { until } from './processes.mjs';

const TIMEOUT_MS = 240_000;

/** `output` gives what the driver has printed. */
export async function connectWebDriver(port, capabilities, output) {
  const send = async (path, body) => {
    const request = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, request)).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}\n${output().slice(-2000)}`);
    return value;
  };
  await until(
    () => send('status'),
    () => `the driver: ${output()}`,
  );
  const timeouts = { script: TIMEOUT_MS, pageLoad: TIMEOUT_MS };
  const { sessionId } = await send('session', { capabilities: { alwaysMatch: { ...capabilities, timeouts } } });
  const command = (name, body) => send(`session/${sessionId}/${name}`, body);
  return {
    goto: (url) => command('url', { url }),
    run: (expression) => command('execute/sync', { script: `return ${expression}`, args: [] }),
    click(x, y) {
      const steps = [
        { type: 'pointerMove', x, y },
        { type: 'pointerDown', button: 0 },
        { type: 'pointerUp', button: 0 },
      ];
      return command('actions', { actions: [{ type: 'pointer', id: 'mouse', actions: steps }] });
    },
    screenshot: () => command('screenshot'),
    disconnect() {},
  };
}
