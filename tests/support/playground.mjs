// Works the playground's panel as a user does.
import { expect } from 'vitest';
import { press } from './browser.mjs';

export const message = (page) => page.textContent('#playground [role=alert]');
export const hint = (page) => page.textContent('#playground .controls > [role=status]');
export const factsOf = (page) => page.textContent('#playground output');
export const secondsOf = async (page) => Number.parseFloat(await factsOf(page));
export const codeOf = async (page) => (await page.locator('.cm-line').allTextContents()).join('\n');

/** Replaces the code by pasting, since the editor would close the brackets of what is typed. */
export async function writeCode(page, code) {
  await page.locator('.cm-content').press('ControlOrMeta+a');
  await page.locator('.cm-content').evaluate((content, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    content.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, code);
}

/** Resolves when the step that was under way has ended too. */
export async function pause(page) {
  await press(page, 'Pause');
  await expect.poll(() => page.getAttribute('#playground output', 'aria-busy')).toBe('false');
}

/** Runs until a time has passed, pauses, and gives the line of facts. */
export async function runPast(page, seconds) {
  await press(page, 'Run');
  await expect.poll(() => secondsOf(page)).toBeGreaterThan(seconds);
  await pause(page);
  return factsOf(page);
}
