// Lines that change in place, carry colours, and show only a stretch.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const openPage = useBrowser({ '/road.xodr': xodr(road({ x: 600_000, y: 5_400_000 })) });

/** `through(...s)` gives points along the road's right lane, and `seen(s)` the colour there. */
async function inScene(script) {
  const page = await openPage('/tests/browser/blank.html');
  await page.evaluate(async () => {
    window.changes = 0;
    Object.assign(window, await createScene('/road.xodr', { style: { arrows: false }, onChange: () => changes++ }));
    const at = (s) => map.roadPoint({ road: '1', s, t: -2 });
    window.through = (...all) => all.flatMap((s) => [at(s).x, at(s).y, at(s).z]);
    window.seen = (s) => colorAt(at(s));
    look(at(50), 100, 0);
  });
  return page.evaluate(script);
}

const RED = [255, 0, 0];
const BLUE = [0, 0, 255];

test('a line takes more points, fewer, and none', async () => {
  const { asphalt, steps } = await inScene(() => {
    const plain = seen(50);
    const line = layer.addLine([], { color: 'red', width: 3 });
    const lists = [[20, 40], [45, 50, 55, 60, 65, 70, 80], [20, 25, 40], [30], []];
    return {
      asphalt: plain,
      steps: lists.map((list) => {
        const before = changes;
        line.setPoints(through(...list));
        return [changes - before, seen(30), seen(75)];
      }),
    };
  });
  expect(steps).toEqual([
    [1, RED, asphalt],
    [1, asphalt, RED],
    [1, RED, asphalt],
    [1, asphalt, asphalt],
    [1, asphalt, asphalt],
  ]);
});

test('ten seconds of updates at 60 Hz make few buffers and no program, and removing the line frees them all', async () => {
  const result = await inScene(() => {
    const gl = renderer.getContext();
    const counts = { createBuffer: 0, deleteBuffer: 0, createProgram: 0 };
    layer.addLine(through(20, 30));
    draw();
    for (const name of Object.keys(counts)) {
      const original = gl[name].bind(gl);
      gl[name] = (given) => (counts[name]++, original(given));
    }
    const line = layer.addLine([]);
    for (let frame = 0; frame < 600; frame++) {
      const places = Array.from({ length: frame % 100 }, (_, i) => i);
      line.setPoints(through(...places), { colors: places });
      draw();
    }
    line.remove();
    return counts;
  });
  // Three buffers for each of the sizes 2, 4 and so on to 128.
  expect(result).toEqual({ createBuffer: 21, deleteBuffer: 21, createProgram: 0 });
});

test('points have their own colours and opacities, and a repeated point makes a sharp change', async () => {
  const { asphalt, sharp, faded, plain } = await inScene(() => {
    const result = { asphalt: seen(50) };
    const line = layer.addLine(through(20, 50, 50, 80), {
      color: 'blue',
      width: 3,
      colors: ['red', 0xff0000, '#00f', new THREE.Color('blue')],
    });
    result.sharp = [seen(49), seen(51)];
    line.setPoints(through(20, 40, 60, 80), { colors: new Uint32Array(4).fill(0xff0000), opacities: [1, 1, 0, 0] });
    result.faded = [seen(30), seen(50), seen(70)];
    line.setPoints(through(20, 80));
    return { ...result, plain: seen(70) };
  });
  expect(sharp).toEqual([RED, BLUE]);
  expect([faded[0], faded[2], plain]).toEqual([RED, asphalt, BLUE]);
  expect(Math.abs(faded[1][0] - (255 + asphalt[0]) / 2)).toBeLessThan(5);
});

test('a stretch hides both ends, fades out, and outlasts new points', async () => {
  const { asphalt, cut, moved, whole } = await inScene(() => {
    const result = { asphalt: seen(50) };
    const line = layer.addLine(through(10, 90), { color: 'red', width: 3 });
    line.setStretch(20, 60, { fade: 20 });
    result.cut = [29, 31, 49, 71, 60].map(seen);
    line.setPoints(through(0, 90));
    line.startAt(25);
    result.moved = [24, 26, 61].map(seen);
    line.setStretch(0, Infinity, { fade: 20 });
    return { ...result, whole: [20, 80].map(seen) };
  });
  expect(cut.slice(0, 4)).toEqual([asphalt, RED, RED, asphalt]);
  expect(Math.abs(cut[4][0] - (255 + asphalt[0]) / 2)).toBeLessThan(5);
  expect(moved).toEqual([asphalt, RED, asphalt]);
  expect(whole).toEqual([RED, RED]);
});

test('bad input is named, and leaves the line as it was', async () => {
  const { messages, color } = await inScene(() => {
    const line = layer.addLine(through(20, 80), { color: 'red', width: 3 });
    const jobs = [
      () => line.setPoints([0, 0, 0, 1, NaN, 0]),
      () => line.setPoints(through(1, 2), { colors: ['red'] }),
      () => line.setPoints(through(1, 2), { colors: ['red', null] }),
      () => line.setPoints(through(1, 2), { opacities: [1, 255] }),
      () => line.setStretch(70),
      () => line.setStretch(70, 80, { fade: -1 }),
    ];
    const messageOf = (job) => {
      try {
        return job();
      } catch ({ message }) {
        return message;
      }
    };
    return { messages: jobs.map(messageOf), color: seen(50) };
  });
  expect(messages).toEqual([
    'y must be a finite number, not NaN.',
    'The number of colors must be 2, one for each point, not 1.',
    'A colour must be a colour, not null.',
    'An opacity must be from 0 to 1, not 255.',
    'to must be a finite number, not undefined.',
    'fade must be a number of at least 0, not -1.',
  ]);
  expect(color).toEqual(RED);
});
