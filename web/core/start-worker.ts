/** A worker's script must be of the page's origin. If `start` fails, one is made that imports the script from its CDN. */
export function startWorker(start: () => Worker, address: () => URL | string): Worker {
  try {
    return start();
  } catch {
    const url = URL.createObjectURL(
      new Blob([`importScripts(${JSON.stringify(address())})`], { type: 'text/javascript' }),
    );
    try {
      return new Worker(url);
    } finally {
      URL.revokeObjectURL(url);
    }
  }
}
