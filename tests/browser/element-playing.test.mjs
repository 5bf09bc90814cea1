// The element plays a scenario or a recording from an attribute.
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const ROAD = xodr(road({ id: 'own', length: 300 }));
const STEP = '<SpeedActionDynamics dynamicsShape="step" value="0" dynamicsDimension="time"/>';
/** A car drives at 10 m/s for 3 s. Its centre starts at x = 21. */
const SCENARIO = `<OpenSCENARIO><FileHeader revMajor="1" revMinor="2" date="2024-01-01T00:00:00" description="" author=""/>
<CatalogLocations/><RoadNetwork><LogicFile filepath="own.xodr"/></RoadNetwork>
<Entities><ScenarioObject name="Ego"><Vehicle name="car" vehicleCategory="car">
<BoundingBox><Center x="1" y="0" z="0.7"/><Dimensions length="4" width="2" height="1.4"/></BoundingBox>
<Performance maxSpeed="50" maxAcceleration="5" maxDeceleration="9"/></Vehicle></ScenarioObject></Entities>
<Storyboard><Init><Actions><Private entityRef="Ego">
<PrivateAction><TeleportAction><Position><LanePosition roadId="own" laneId="-1" s="20"/></Position></TeleportAction></PrivateAction>
<PrivateAction><LongitudinalAction><SpeedAction>${STEP}<SpeedActionTarget><AbsoluteTargetSpeed value="10"/></SpeedActionTarget></SpeedAction></LongitudinalAction></PrivateAction>
</Private></Actions></Init><StopTrigger><ConditionGroup><Condition name="end" delay="0" conditionEdge="none"><ByValueCondition>
<SimulationTimeCondition rule="greaterOrEqual" value="3"/></ByValueCondition></Condition></ConditionGroup></StopTrigger></Storyboard></OpenSCENARIO>`;

const openPage = useBrowser({
  '/road.xodr': xodr(road({ length: 300 })),
  '/own.xodr': ROAD,
  '/test.xosc': SCENARIO,
  '/test.zip': zipSync({ 'a.xosc': Buffer.from(SCENARIO), 'own.xodr': Buffer.from(ROAD) }),
  '/drive.csv': 'time,id,x,y\n0,a,10,-2\n0,b,50,-2\n2,a,30,-2\n2,b,60,-2\n',
});

async function openViewer(attributes) {
  const page = await openPage('/tests/browser/blank.html', { viewport: { width: 300, height: 200 } });
  await page.evaluate("import('/dist/cdn/laneway.js').then(() => {})");
  await page.evaluate((html) => {
    document.body.innerHTML = `<laneway-viewer ${html}></laneway-viewer>`;
    window.viewer = document.body.firstChild;
    window.next = (name) =>
      new Promise((resolve) => viewer.addEventListener(name, ({ detail }) => resolve(detail), { once: true }));
    window.wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    window.xs = () => viewer.getState().scene.actors.map(({ x }) => Math.round(x));
    viewer.addEventListener('playbackload', ({ detail }) => window.playsOn || detail.pause());
  }, attributes);
  await page.waitForFunction(() => viewer.playback && viewer.layer);
  return page;
}

test('a recording is paused and sought, ends or loops, and comes back with the element', async () => {
  const page = await openViewer('src="/road.xodr" recording="/drive.csv" stale-after="0.05"');
  const facts = await page.evaluate(async () => {
    const { playback } = viewer;
    const stale = [];
    viewer.addEventListener('stalechange', ({ detail }) => stale.push(detail));
    playback.seek(1);
    const sought = xs();
    playback.speed = 10;
    playback.play();
    await next('playbackend');
    await wait(200);
    const ended = [playback.time, playback.paused, xs(), stale.length];
    viewer.loop = true;
    playback.seek(1.9);
    playback.play();
    while (playback.time >= 1.9) await new Promise(requestAnimationFrame);
    playback.pause();
    playback.seek(0.5);
    viewer.remove();
    await wait(300);
    const removed = viewer.playback;
    playback.play();
    window.playsOn = true;
    document.body.append(viewer);
    await Promise.all([next('playbackload'), next('load')]);
    const back = [viewer.playback.time, viewer.playback.paused, xs()];
    viewer.recording = null;
    return { sought, ended, removed, back, after: [playback.paused, viewer.playback, xs(), !!viewer.map] };
  });
  expect(facts).toEqual({
    sought: [20, 55],
    ended: [2, true, [30, 60], 0],
    removed: null,
    back: [0.5, true, [15, 53]],
    after: [true, null, [], true],
  });
});

test('a scenario brings its map, the last attribute wins, and faults are events', async () => {
  const page = await openViewer('scenario="/test.xosc"');
  const facts = await page.evaluate(async () => {
    const open = viewer.playback.duration;
    viewer.playback.seek(99);
    const end = [viewer.playback.time, viewer.playback.duration, viewer.egoStatus.pose.x, viewer.ego.road];
    viewer.scenario = '/missing.xosc';
    const missing = [(await next('error')).code, viewer.map, viewer.egoStatus];
    viewer.scenario = '/drive.csv';
    viewer.scenario = '/test.zip';
    await Promise.all([next('playbackload'), next('load')]);
    const zipped = viewer.egoStatus.pose.x;
    viewer.remove();
    await wait(300);
    const removed = viewer.map;
    document.body.append(viewer);
    await Promise.all([next('playbackload'), next('load')]);
    const back = viewer.ego.road;
    Object.assign(viewer, { recording: '/drive.csv', scenario: null });
    return { open: String(open), end, missing, zipped, removed, back, mapless: (await next('error')).code };
  });
  expect(facts).toEqual({
    open: 'Infinity',
    end: [expect.closeTo(3, 1), expect.closeTo(3, 1), expect.closeTo(51, 0), 'own'],
    missing: ['fetch-failed', null, null],
    zipped: expect.closeTo(21),
    removed: null,
    back: 'own',
    mapless: 'no-map',
  });
});
