// Chromium, with the built package served to it.
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest';
import { launchFastestChromium } from '../../scripts/chromium.mjs';
import { root } from '../../scripts/project.mjs';
import { serve } from './server.mjs';

/**
 * All files that one worker runs share a browser, which ends with that worker. Each page still has a context of its own,
 * so no test sees another's storage.
 */
let launched;

async function sharedBrowser() {
  if (!(await launched)?.isConnected()) launched = launchFastestChromium();
  return launched;
}

/**
 * Gives a function that opens a page for one test. The test fails on any script, shader or WebGL error.
 * Its `forSuite` opens one page for all tests of a `describe`, and gives a function that returns that page.
 */
export function useBrowser(extra) {
  let browser;
  let server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([sharedBrowser(), serve(root, extra)]);
  });
  afterAll(() => server?.close());

  async function watchedPage(options, errors) {
    const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
    page.on('pageerror', (error) => errors.push(error.message));
    page.on(
      'console',
      (message) => /THREE|GL_INVALID|WebGL: INVALID/.test(message.text()) && errors.push(message.text()),
    );
    return page;
  }

  async function openPage(address, options) {
    const errors = [];
    const page = await watchedPage(options, errors);
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(new URL(address, server.origin).href);
    return page;
  }

  function forSuite(address, options) {
    const errors = [];
    let page;
    beforeAll(async () => {
      page = await watchedPage(options, errors);
      await page.goto(new URL(address, server.origin).href);
    });
    afterEach(() => expect(errors.splice(0)).toEqual([]));
    afterAll(() => page?.close());
    return () => page;
  }

  return Object.assign(openPage, { forSuite });
}

/** Presses a button of the app's toolbar, and waits for its tool, which is fetched on demand. */
export async function openTool(page, id) {
  await page.locator(`#${id}`).press('Enter');
  await page.locator(`#${id}[aria-pressed=true]`).waitFor();
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
