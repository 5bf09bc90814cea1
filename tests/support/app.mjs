// Steps that a user of the app takes.
import { expect } from 'vitest';

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

/** Waits for a map, and gives the page the global `viewer`. */
export async function ready(page) {
  await page.waitForFunction(() => (window.viewer = document.querySelector('laneway-viewer')).map);
  return page;
}

export async function reload(page) {
  await page.reload();
  return ready(page);
}

/** Opens an address in another tab of the same browser profile. It closes with the first. */
export async function otherTab(page, address) {
  const [tab] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate((url) => void open(url, '', 'noopener'), address),
  ]);
  return ready(tab);
}

export const mapName = (page) => expect.poll(() => page.textContent('h1'));

/** Takes each file's content by its name. */
export function chooseFiles(page, contents) {
  const files = Object.entries(contents).map(([name, content]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(content),
  }));
  return page.setInputFiles('#file', files);
}

export async function openMap(page, name, content) {
  await chooseFiles(page, { [name]: content });
  await mapName(page).toBe(name);
}

export const lookAt = (page, x, y, distance = 60) =>
  page.evaluate((camera) => viewer.setCamera(camera), { target: { x, y, z: 0 }, distance });

export async function clickMap(page, x, y) {
  const { clientX, clientY } = await page.evaluate((point) => viewer.toClient(point), { x, y, z: 0 });
  await page.mouse.click(clientX, clientY);
}

/** Opens the share panel, and gives its link. */
export async function sharedLink(page) {
  await page.getByRole('button', { name: 'Share', exact: true }).click();
  await expect.poll(() => page.inputValue('#link')).not.toBe('');
  return page.inputValue('#link');
}

/** Gives the texts of the list of recent work. It leaves the panel open. */
export async function recentWork(page) {
  if (await page.locator('#recent').isHidden()) await page.locator('[aria-controls=recent]').click();
  await page.locator('#recent .note').waitFor();
  return page.locator('#recent li b').allTextContents();
}
