// Saves a file to the user's downloads.

/** No event says when the browser has read the blob, so its address is kept for this long. */
const REVOKE_MS = 60_000;

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout((): void => URL.revokeObjectURL(href), REVOKE_MS);
}
