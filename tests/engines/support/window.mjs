// An engine's window, with the built package served to it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { root } from '../../../scripts/project.mjs';
import { serve } from '../../support/server.mjs';
import { openDesktop, until } from './processes.mjs';

const HELPERS = readFileSync(new URL('in-page.js', import.meta.url), 'utf8');
const PAGES = ['/dist/app/index.html', '/examples/embed/index.html', '/examples/three-scene/index.html'];
const SCREENSHOTS = join(root, 'build/screenshots');

/** Puts the helpers before a page's own scripts. */
export const withHelpers = (html) => html.replace('<script', () => `<script>${HELPERS}</script><script`);

/** Starts the engine for the tests of a `describe`. Unless `allowsFaults`, a test fails on any error in its last page. */
export function useWindow(name, launch, extra, { allowsFaults = false } = {}) {
  let desktop;
  let driver;
  let server;
  beforeAll(async () => {
    const pages = PAGES.map((path) => [path, withHelpers(readFileSync(join(root, path), 'utf8'))]);
    server = await serve(root, {
      ...Object.fromEntries(pages),
      '/empty.html': withHelpers('<!doctype html><script></script>'),
      ...extra,
    });
    desktop = await openDesktop();
    driver = await launch(desktop);
  });
  afterAll(async () => {
    driver?.disconnect();
    await desktop?.close();
    server?.close();
  });

  /** The job is a function or its text. Its arguments and its result travel as JSON. */
  async function evaluate(job, ...values) {
    // vitest rewrites import() in a function's text.
    const code = String(job).replaceAll('__vite_ssr_dynamic_import__', 'importInPage');
    const { result, failure } = JSON.parse(
      await driver.run(`(async () => (${code})(...${JSON.stringify(values)}))()
        .then((result) => ({ result }), (error) => ({ failure: error + '\\n' + error.stack })).then(JSON.stringify)`),
    );
    if (failure) throw new Error(failure);
    return result;
  }
  const describePage = () => evaluate(() => [window.faults, document.body.innerText].join('\n'));
  const waitFor = (job, ...values) =>
    until(
      () => evaluate(job, ...values),
      async () => `${job} ${values.join(' ')} in:\n${await describePage()}`,
    );
  afterEach(async () => {
    if (!allowsFaults) expect(await evaluate(() => window.faults)).toEqual([]);
  });

  return {
    evaluate,
    waitFor,
    async open(address) {
      // Without a page between them, two addresses that differ only after # would be one visit.
      await driver.goto(`${server.origin}/empty.html`);
      await driver.goto(new URL(address, server.origin).href);
    },
    /** Opens a page from the disk. Its own policy keeps the helpers out until it has loaded. */
    async openFile(html) {
      writeFileSync(join(desktop.home, 'page.html'), html);
      await driver.goto(`file://${desktop.home}/page.html`);
      await evaluate(`() => { ${HELPERS} }`);
    },
    click: ({ clientX, clientY }) => driver.click(Math.round(clientX), Math.round(clientY)),
    press: (label) => waitFor((text) => named(text)?.disabled === false && !named(text).click(), label),
    text: (selector) => expect.poll(() => evaluate((within) => $(within)?.innerText, selector)),
    async download(pattern) {
      const file = await waitFor(
        (wanted) => Object.keys(downloads).find((each) => new RegExp(wanted).test(each)),
        pattern,
      );
      const address = await evaluate(
        (key) =>
          new Promise((resolve) => {
            const reader = new FileReader();
            reader.addEventListener('load', () => resolve(reader.result));
            reader.readAsDataURL(downloads[key]);
          }),
        file,
      );
      return Buffer.from(address.split(',')[1], 'base64');
    },
    /** Waits until a picture of the window shows a map. A canvas that has just changed its size may be blank in one. */
    async showsMap(title) {
      const shades = async () => {
        const colorAt = await this.screenshot(title);
        const spots = Array.from({ length: 400 }, (_, i) => ({ clientX: 500 + 10 * (i % 20), clientY: 200 + i }));
        return new Set(spots.map((spot) => String(colorAt(spot)))).size;
      };
      await expect.poll(shades).toBeGreaterThan(4);
    },
    /** Keeps a picture of the window, and gives a function for the colour at a point of it. */
    async screenshot(title) {
      const png = Buffer.from(await driver.screenshot(), 'base64');
      mkdirSync(SCREENSHOTS, { recursive: true });
      writeFileSync(join(SCREENSHOTS, `${name} ${title}.png`.toLowerCase().replaceAll(' ', '-')), png);
      const { data, width, channels } = decode(png);
      return ({ clientX, clientY }) => {
        const at = channels * (Math.round(clientY) * width + Math.round(clientX));
        return [...data.subarray(at, at + 3)];
      };
    },
  };
}
