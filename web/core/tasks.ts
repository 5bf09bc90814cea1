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
