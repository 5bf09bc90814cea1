// A brand on the element.
import { resolveBrand } from 'laneway/brand';
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const objects = `<objects>
  <object id="house" type="building" s="50" t="-12" zOffset="0" length="8" width="8" height="10"/>
  <object id="tree" type="tree" s="45" t="8" zOffset="0" radius="2" height="7"/>
  <object id="lamp" type="streetLamp" s="35" t="-5" zOffset="0" radius="0.1" height="7"/>
</objects>`;
const MARKED = '<lane id="0" type="none"><roadMark sOffset="0" type="solid" color="white" width="0.2"/></lane>';
const openPage = useBrowser({
  '/map.xodr': xodr(road({ length: 200, inner: objects })).replace(
    /<center>.*?<\/center>/s,
    `<center>${MARKED}</center>`,
  ),
  '/brand.json':
    '\uFEFF{ "materials": { "driving": "#aa0000" }, "hud": { "card": "#001122" }, "font": { "family": "serif" } }',
  '/broken.json': '{ "accent": ',
});

/** Gives a look in which every colour is the same. */
const allIn = (color, value) =>
  value && typeof value === 'object'
    ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, allIn(color, part)]))
    : value === null || String(value).startsWith('#')
      ? color
      : value;

describe('the element', () => {
  const page = openPage.forSuite('/tests/browser/blank.html', { viewport: { width: 240, height: 160 } });

  test('shows its map only once the brand of its attribute is there', async () => {
    await addViewer(page(), {
      brand: '/brand.json',
      theme: 'light',
      quality: 'high',
      style: 'height: 160px',
      hud: '',
      'stale-after': 0,
    });
    const seen = await page().evaluate(async () => {
      window.pixels = async () => {
        const image = await createImageBitmap(await viewer.toBlob());
        const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
        pen.drawImage(image, 0, 0);
        const { data } = pen.getImageData(0, 0, image.width, image.height);
        return Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
      };
      viewer.src = '/map.xodr';
      await next('load');
      const atLoad = viewer.brand?.looks.light.materials.driving;
      viewer.setEgo({ x: 20, y: -1.7, heading: 0, speed: 5 });
      const styleOf = () =>
        (({ backgroundColor, fontFamily }) => [backgroundColor, fontFamily])(
          getComputedStyle(viewer.shadowRoot.querySelector('.speed')),
        );
      const branded = styleOf();
      viewer.style.cssText += '--laneway-card: #00ff00; font-family: monospace';
      return { atLoad, branded, own: styleOf() };
    });
    expect(seen).toEqual({
      atLoad: '#aa0000',
      branded: ['rgb(0, 17, 34)', 'serif'],
      own: ['rgb(0, 255, 0)', 'monospace'],
    });
  });

  test('changes every colour of a still scene, keeps those that the page sets, and changes back', async () => {
    const seen = await page().evaluate(
      async (brand) => {
        Object.assign(viewer, { brand: null, theme: 'dark', layers: 'marks arrows objects ground' });
        viewer.setCamera({ target: { x: 30, y: 0, z: 0 }, distance: 25, tilt: 1.35, heading: 0 });
        const actors = [
          { id: 1, x: 30, y: 1.7, label: 'A' },
          { id: 2, x: 25, y: 4, kind: 'pedestrian' },
        ];
        viewer.setActors(actors);
        const count = async (channel) =>
          (await pixels()).filter((pixel) => pixel[channel] > 24 && pixel[channel] > pixel[0] / 2).length;
        await pixels(); // The terrain learns the view's size from its first frame.
        const before = await pixels();
        viewer.brand = brand;
        const others = (await count(1)) + (await count(2));
        viewer.brand = null;
        const unrestored = (await pixels()).filter((pixel, i) => String(pixel) !== String(before[i])).length;
        viewer.brand = { ...brand, vehicles: { ...brand.vehicles, daylight: 'white' } };
        viewer.setActors([{ ...actors[0], color: 'blue' }]);
        viewer.style.setProperty('--laneway-ego', 'lime');
        const all = await pixels();
        const has = (channel) => all.some((pixel) => pixel[channel] > 100 && pixel[0] < 80);
        return { others, unrestored, hasOwnColors: [has(1), has(2)] };
      },
      allIn('#ff0000', resolveBrand({}).looks.dark),
    );
    expect(seen).toEqual({ others: 0, unrestored: 0, hasOwnColors: [true, true] });
  });

  test('scales marks and the route', async () => {
    const [usual, wide] = await page().evaluate(async () => {
      viewer.setEgo(null);
      viewer.setActors([]);
      viewer.layers = 'marks';
      viewer.setCamera({ target: { x: 120, y: 0, z: 0 }, distance: 10, tilt: 0, heading: 0 });
      viewer.setRoute(viewer.map.route(viewer.map.locate({ x: 5, y: -1.7 }), viewer.map.locate({ x: 190, y: -1.7 })));
      const areas = async (widths) => {
        viewer.brand = { materials: { white: 'red' }, route: 'lime', widths };
        const all = await pixels();
        return [all.filter(([r, g]) => r > 150 && g < 100).length, all.filter(([, g]) => g > 200).length];
      };
      return [await areas({ routeMetres: 1 }), await areas({ markScale: 3, routeMetres: 2 })];
    });
    expect(wide[0] / usual[0]).toBeCloseTo(3, -0.1);
    expect(wide[1] / usual[1]).toBeCloseTo(2, 0);
  });

  test('reports a bad brand and keeps its own, and the last that is set wins', async () => {
    const seen = await page().evaluate(async () => {
      const [kept, errors] = [viewer.brand, record('error')];
      for (const bad of [{ hud: { crad: 'red' } }, 'neno', '/broken.json', '/missing.json']) {
        viewer.brand = bad;
        await viewer.settled();
      }
      const isKept = viewer.brand === kept;
      viewer.brand = 'neon';
      const overtaken = viewer.settled();
      viewer.brand = kept;
      await overtaken;
      const plain = await refusal(() => viewer.layer.setStyle({ brand: { accent: 'red' } }));
      return { isKept, isLast: viewer.brand === kept, plain, messages: errors.map(({ message }) => message) };
    });
    const messages = [/brand.hud.*"crad"/, /neon.*"neno"/, /no JSON/, /HTTP 404/].map((text) =>
      expect.stringMatching(text),
    );
    expect(seen).toEqual({ isKept: true, isLast: true, plain: 'invalid-argument', messages });
  });
});
