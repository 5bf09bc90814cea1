// Steers an old Chromium through its DevTools protocol. Playwright needs commands that Qt WebEngine lacks.
import { once } from 'node:events';
import { WebSocket } from 'ws';
import { until } from './processes.mjs';

/** `output` gives what the browser has printed, which names its port. */
export async function connectDevTools(output) {
  const address = await until(
    async () => {
      const [, host] = /DevTools listening on ws:\/\/([^/]+)/.exec(output());
      const targets = await (await fetch(`http://${host}/json`)).json();
      return targets.find(({ type }) => type === 'page').webSocketDebuggerUrl;
    },
    () => `the browser: ${output()}`,
  );
  const socket = new WebSocket(address);
  await once(socket, 'open');
  socket.on('message', (text) => {
    const message = JSON.parse(text);
    socket.emit(message.method ?? `reply ${message.id}`, message);
  });
  let lastId = 0;
  const send = async (method, params) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    const [{ error, result }] = await once(socket, `reply ${id}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  };
  await send('Page.enable');
  return {
    goto: (url) => Promise.all([once(socket, 'Page.loadEventFired'), send('Page.navigate', { url })]),
    async run(expression) {
      const { result, exceptionDetails } = await send('Runtime.evaluate', { expression, awaitPromise: true });
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    },
    async click(x, y) {
      await send('Input.dispatchMouseEvent', { type: 'mouseMoved', x, y });
      for (const type of ['mousePressed', 'mouseReleased'])
        await send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
    },
    screenshot: async () => (await send('Page.captureScreenshot')).data,
    disconnect: () => socket.terminate(),
  };
}
