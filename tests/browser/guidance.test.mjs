// What the element tells a driver: instructions, lanes, what lies ahead, and that they have left the route.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { star } from '../support/junctions.mjs';
import { document as xodr, hasRealMaps, lane, realMaps, road, section } from '../support/maps.mjs';
import { limit, roadType, signal, signals } from '../support/signs.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const light = (id, more) =>
  signal({ id, type: 1000001, country: 'OpenDRIVE', dynamic: 'yes', s: 3, t: 5, orientation: '-', ...more });
const lights = signals(light('full'), light('arrow', { type: 1000011, subtype: 10 }));
const openPage = useBrowser({
  '/town.xodr': sampleTown(),
  '/wide.xodr': xodr(road({ length: 600, lanes: section({ right: [-1, -2, -3, -4].map((id) => lane(id)) }) })),
  '/limits.xodr': xodr(road({ length: 400, inner: roadType(100) + signals(limit(60, { s: 200 })) })),
  '/lights.xodr': star({ onArm: (arm) => roadType(50) + (arm ? '' : lights) }),
  '/apart.xodr': xodr(road({ length: 300 }), road({ id: 2, y: -60, length: 300 })),
  ...(hasRealMaps && { '/Town04.xodr': readFileSync(new URL('carla/Town04.xodr', realMaps)) }),
});

/** The page also has `shown(part)` for what the HUD says, and `drive`, which lists what it says along a horizon. */
async function inViewer(src, script, attributes) {
  const page = await addViewer(await openPage('/tests/browser/blank.html'), {
    src,
    hud: '',
    view: 'top',
    ...attributes,
  });
  await page.evaluate(() => {
    window.map = viewer.map;
    window.at = (id, s, on = '1') => ({ road: on, lane: id, s });
    window.shown = (name) => {
      const part = viewer.shadowRoot.querySelector(`[part~=${name}]`);
      const text = part.getAttribute('aria-label') ?? Array.from(part.children, (child) => child.textContent).join(' ');
      return part.hidden ? '' : text.trim();
    };
    let time = 0;
    window.drive = (horizon, read = () => shown('manoeuvre')) =>
      Array.from({ length: Math.floor(horizon.length) + 1 }, (_, metres) => {
        viewer.setEgo({ ...horizon.pointAt(metres), speed: 10, time: (time += 0.1) });
        return read(metres);
      });
    window.guide = (from, to) => {
      viewer.setRoute(map.route(from, to));
      return map.horizon(from, { route: viewer.route, length: Infinity });
    };
  });
  return page.evaluate(script);
}

/** Leaves out the distances, and the repeats that then remain. */
const phases = (texts) =>
  texts.map((text) => text.replace(/[\d.]+ k?m/, '#')).filter((text, i, all) => text !== all[i - 1]);

test('a turn stays up until it is made, and one that follows closely is announced with it', async () => {
  const { texts, following, junction } = await inViewer('/town.xodr', () => {
    const horizon = guide(at(-1, 150), at(-1, 40, '6'));
    const read = drive(horizon, () => [shown('manoeuvre'), shown('then')]);
    return {
      texts: read.map(([text]) => text),
      following: read.map(([, text]) => text),
      junction: horizon.events.find(({ type }) => type === 'junction'),
    };
  });
  expect(phases(texts)).toEqual([
    '# Turn left',
    'Now Turn left',
    '# Take the 1st exit at the roundabout',
    '# Continue to the destination',
    'You have arrived',
  ]);
  expect(texts.indexOf('Now Turn left')).toBe(Math.ceil(junction.distance));
  expect(texts.lastIndexOf('Now Turn left')).toBe(Math.floor(junction.distance + junction.length));
  expect(following[0]).toBe('Then take the 1st exit at the roundabout');
  expect(following.at(-1)).toBe('');
});

test('a manoeuvre that is far behind the next is not announced yet', async () => {
  const [then, next] = await inViewer('/town.xodr', () => {
    drive({ ...guide(at(-2, 5), at(-1, 30, '4')), length: 0, pointAt: () => map.lanePoint(at(-2, 5)) });
    return [shown('then'), viewer.egoStatus.nextManoeuvre];
  });
  expect([then, next]).toMatchObject(['', { type: 'turn', direction: 'left' }]);
});

test('a lane change counts from the lane that the car is in, and stays until it is made', async () => {
  const { staying, following, early, left } = await inViewer('/wide.xodr', () => {
    const offroute = record('offroute');
    const again = (horizon) => (viewer.setEgo(null), guide(at(-1, 10), at(-4, 550)), drive(horizon));
    return {
      staying: again(map.horizon(at(-1, 10), { length: 500 })),
      following: again(guide(at(-1, 10), at(-4, 550))),
      early: again(map.horizon(at(-4, 10), { length: 100 })),
      left: offroute.length,
    };
  });
  expect([staying[0], staying.at(-1)]).toEqual([
    'Within 540 m Move 3 lanes to the right',
    'Within 40 m Move 3 lanes to the right',
  ]);
  expect(phases(staying)).toHaveLength(1);
  expect(phases(following).slice(0, 4)).toEqual([
    'Within # Move 3 lanes to the right',
    'Within # Move 2 lanes to the right',
    'Within # Change to the right lane',
    '# Continue to the destination',
  ]);
  expect([phases(early), left]).toEqual([['# Continue to the destination'], 0]);
});

test.skipIf(!hasRealMaps)('so it does across the junctions of Town04 (needs ../shared)', async () => {
  const texts = await inViewer('/Town04.xodr', () => {
    guide(at(3, 32.85, '6'), at(2, 105.27, '34'));
    return drive(map.horizon(at(3, 32.85, '6'), { length: 650 }));
  });
  expect(phases(texts)).toEqual(['Within # Move 3 lanes to the right']);
});

test('the strip shows the lanes before a junction, and the status has the same', async () => {
  const { strips, status, expected } = await inViewer('/town.xodr', () => {
    const horizon = guide(at(-1, 5), at(-1, 30, '4'));
    const read = drive(horizon, () => shown('lanes'));
    viewer.setEgo(null);
    viewer.setEgo(map.lanePoint(at(-1, 100)));
    const { laneGuidance, horizon: own } = viewer.egoStatus;
    return {
      strips: read,
      status: [laneGuidance, own.events, own.pointAt(9)],
      expected: [
        map.laneGuidance(viewer.ego, viewer.route),
        ...((ahead) => [ahead.events, ahead.pointAt(9)])(map.horizon(viewer.ego, { route: viewer.route })),
      ],
    };
  });
  expect(phases(strips)).toEqual(['', 'Lanes ahead: left/straight on (take this), straight on/right', '']);
  expect(status).toEqual(expected);
});

test('the next limit is shown with its distance, in the chosen units, until the data is old', async () => {
  const seen = await inViewer('/limits.xodr', async () => {
    const read = drive(map.horizon(at(-1, 80), { length: 130 }), () => shown('next-limit'));
    viewer.setEgo(null);
    viewer.units = 'imperial';
    viewer.staleAfter = 0.05;
    viewer.setEgo({ ...map.lanePoint(at(-1, 100)), speed: 9 });
    const imperial = shown('next-limit');
    await next('stalechange');
    return [read[5], read.at(-1), imperial, shown('next-limit')];
  });
  expect(seen).toEqual(['Speed limit 60 in 120 m', '', 'Speed limit 37 in 330 ft', '']);
});

test("the next light shows the state for the route's own turn, and the limit stays through the junction", async () => {
  const { states, limits } = await inViewer('/lights.xodr', () => {
    const towards = (arm, given) => {
      guide(at(1, 60, '0'), at(-1, 20, arm));
      viewer.setEgo(map.lanePoint(at(1, 58, '0')));
      viewer.setSignalStates(given);
      return shown('next-light');
    };
    const both = { full: 'red', arrow: 'green' };
    return {
      states: [
        towards('3', {}),
        towards('3', both),
        towards('2', both),
        towards('3', { full: 'yellow', arrow: 'off' }),
      ],
      limits: drive(guide(at(1, 58, '0'), at(-1, 20, '2')), () => shown('limit')),
    };
  });
  expect(states).toEqual(['', ': green', ': red', ': yellow'].map((state) => `Traffic light in 60 m${state}`));
  expect(phases(limits)).toEqual(['Speed limit 50']);
});

test('the ribbon leaves out a return leg until the car comes near the turn', async () => {
  const drawn = await inViewer(
    '/town.xodr',
    async () => {
      viewer.style.setProperty('--laneway-route', '#f0f');
      const isDrawn = async (place) => {
        await viewer.settled();
        const { clientX, clientY } = viewer.toClient(map.lanePoint(place));
        const box = viewer.getBoundingClientRect();
        const [, green, blue] = await colorAt(Math.round(clientX - box.x), Math.round(clientY - box.y));
        return blue - green > 25;
      };
      const [ahead, back] = [at(-1, 45, '4'), at(1, 25, '4')];
      guide(at(-1, 10, '4'), at(1, 5, '4'));
      viewer.setCamera({ target: map.lanePoint(at(-1, 35, '4')), distance: 70 });
      const whole = [await isDrawn(ahead), await isDrawn(back)];
      viewer.setEgo(map.lanePoint(at(-1, 12, '4')));
      return [whole, [await isDrawn(ahead), await isDrawn(back)]];
    },
    { view: 'free' },
  );
  expect(drawn).toEqual([
    [true, true],
    [true, false],
  ]);
});

test('one stray fix in the oncoming lane is no reason to leave the route, but a U-turn is', async () => {
  const counts = await inViewer('/apart.xodr', () => {
    const left = record('offroute');
    guide(at(-1, 5), at(-1, 290));
    let time = 0;
    const send = (pose) => viewer.setEgo({ ...pose, time: (time += 0.1) });
    const strays = { 40: { y: 2 }, 60: { y: 2, heading: Math.PI }, 80: { y: 2.5, heading: undefined }, 100: { y: 9 } };
    for (let x = 5; x < 150; x++) send({ x, y: -2, heading: 0, ...strays[x] });
    const before = left.length;
    for (let step = 0; step <= 6; step++) {
      const angle = (step * Math.PI) / 6;
      send({ x: 150 + 2 * Math.sin(angle), y: -2 * Math.cos(angle), heading: angle });
    }
    for (let x = 149; x > 140; x--) send({ x, y: 2, heading: Math.PI });
    return [before, left.length];
  });
  expect(counts).toEqual([0, 1]);
});

test('after a forecourt, offroute fires again with the lane that the car joins', async () => {
  const roads = await inViewer('/apart.xodr', () => {
    const left = record('offroute');
    guide(at(-1, 5), at(-1, 290));
    for (let x = 5; x < 200; x++) viewer.setEgo({ x, y: Math.max(-2 - Math.max(x - 50, 0), -62), time: x / 10 });
    return left.map((status) => status.lane?.road ?? null);
  });
  expect(roads).toEqual([null, '2']);
});
