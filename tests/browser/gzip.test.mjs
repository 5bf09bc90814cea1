import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, gzipMembers, road } from '../support/maps.mjs';

const MEMBERS = gzipMembers(xodr(road({ id: 'a' }), road({ id: 'b', y: 50 })));
const openPage = useBrowser({
  '/whole.xodrz': MEMBERS,
  '/cut.xodrz': MEMBERS.subarray(0, -1),
  '/checksum.xodrz': Buffer.from(MEMBERS.with(MEMBERS.length - 6, MEMBERS.at(-6) ^ 1)),
});

test.each(['/dist/lib/core.js', '/dist/cdn/core.js'])(
  '%s reads every gzip member, and notices damage',
  async (script) => {
    const page = await openPage('/tests/browser/blank.html');
    // As text, since vitest rewrites import() in functions.
    await page.evaluate(`import('${script}').then((core) => void (window.core = core))`);
    const results = await page.evaluate(async () => {
      const [whole, ...damaged] = ['whole', 'cut', 'checksum'].map((name) => new URL(`/${name}.xodrz`, location.href));
      const codes = await Promise.all(damaged.map((url) => core.loadMap(url).catch(({ code }) => code)));
      return [(await core.loadMap(whole)).roadIds, await core.readLines(whole, 4), codes];
    });
    expect(results).toEqual([['a', 'b'], ['</OpenDRIVE>'], ['corrupt-gzip', 'corrupt-gzip']]);
  },
);
