/** Lets other tasks run. A timer would do, but a hidden tab throttles timers, and messages not. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve): void => {
    port1.addEventListener('message', (): void => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(null);
  });
}

const MAX_BUSY_MS = 10;

/** Gives a function to await between steps. It lets other tasks run once this one has taken long enough. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async (): Promise<void> => {
    if (performance.now() - since < MAX_BUSY_MS) return;
    await nextTask();
    since = performance.now();
  };
}
