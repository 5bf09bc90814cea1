// Every method of the layer and the element, with each argument wrong in turn.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const openPage = useBrowser({ '/map.xodr': xodr(road()) });

async function sweepPage() {
  const page = await openPage('/tests/browser/blank.html');
  // As text, since vitest rewrites import() in functions.
  await page.evaluate(
    "Promise.all([import('/tests/support/sweep.mjs'), import('laneway/three')]).then((all) => void Object.assign(window, all[0], { three: all[1] }))",
  );
  return page;
}

test('laneway/three', async () => {
  const page = await sweepPage();
  const faults = await page.evaluate(async () => {
    const map = await loadMap(new URL('/map.xodr', location.href));
    const layer = createMapLayer(map);
    const renderer = new THREE.WebGLRenderer();
    const camera = new THREE.PerspectiveCamera();
    const point = { x: 5, y: -2, z: 0 };
    const fix = { ...point, heading: 0 };
    const style = { theme: 'dark', laneColors: 'types', marks: true, accent: 'red' };
    // A string that is no colour is left to three.js, which warns of it.
    console.warn = () => {};
    const marking = optional({ color: 'red', size: 1, minPixels: 1 });
    const options = { up: 'z', origin: point, style, memoryBudget: 1e6, onChange() {}, onError() {} };
    const calls = {
      ...methodsOf('', three, {
        createMapLayer: [map, optional(options)],
        laneLegend: [optional('light'), optional('types')],
      }),
      ...methodsOf('layer.', layer, {
        update: [renderer, camera],
        prepare: [renderer, camera],
        drawOutline: [renderer, camera],
        capture: [renderer, camera, { width: 2, height: 2, scene: layer.object }],
        pick: [renderer, camera, { x: 0, y: 0 }],
        pickFeature: [renderer, camera, { x: 0, y: 0 }],
        pickAt: [renderer, fix],
        setHighlight: [optional({ hovered: 1, selected: 1, driven: [1] })],
        setStyle: [optional(style)],
        setLaneTints: [[[1, 'red']]],
        setLaneValues: [[[1, 2]], optional({ min: 0, max: 9, colors: ['red', 'blue'] })],
        setSignalStates: [{}],
        setRoadTexture: [optional(new THREE.Texture())],
        setActors: [[{ ...fix, id: 1, kind: 'bus', color: 'red', length: 9, speed: 1, lights: { lowBeam: 'on' } }]],
        getActorPose: [1],
        setModel: ['van', optional(new THREE.Mesh(new THREE.BoxGeometry())), optional({ forward: '+x', up: '+z' })],
        setEgoVehicle: [optional(fix)],
        addLine: [[0, 0, 0, 9, 0, 0], optional({ color: 'red', opacity: 1, width: 1, minPixels: 1, chevrons: true })],
        addPoints: [[0, 0, 0], marking],
        addMarker: [fix, marking],
        addObject: [new THREE.Group(), optional(point)],
        addBoxes: [[{ center: point, size: { x: 1, y: 1, z: 1 }, heading: 0, color: 'red' }]],
        toScene: [point],
        fromScene: [new THREE.Vector3()],
      }),
      ...methodsOf('line.', layer.addLine([0, 0, 0]), { startAt: [1] }),
      ...methodsOf('marker.', layer.addMarker(point), { moveTo: [fix] }),
    };
    // An id may be a string, and so may a model, as its address.
    const allowed = { 'layer.getActorPose': /string: accepted$/, 'layer.setModel': /string: fetch-failed$/ };
    return [...unswept('', three, calls), ...unswept('layer.', layer, calls), ...(await sweep(calls, allowed))];
  });
  expect(faults).toEqual([]);
});

test('the element', async () => {
  const page = await addViewer(await sweepPage(), { src: '/map.xodr', style: 'width: 40px; height: 40px' });
  const faults = await page.evaluate(async () => {
    const map = await loadMap(new URL('/map.xodr', location.href));
    viewer.map = map;
    await next('load');
    const fix = { x: 5, y: -2, z: 0, heading: 0 };
    const view = { target: fix, distance: 50, heading: 0, tilt: 0 };
    const { points, steps } = map.route({ road: '1', lane: -1, s: 1 }, { road: '1', lane: -1, s: 50 });
    const setter = (name, value) => [(given) => void (viewer[name] = given), optional(value)];
    const calls = {
      ...methodsOf('', viewer, {
        setEgo: [optional({ ...fix, time: 1, speed: 1, accuracy: 1 })],
        setActors: [[{ ...fix, id: 1 }]],
        getActorPose: [1],
        setModel: ['ego', optional(new THREE.Mesh(new THREE.BoxGeometry())), optional({ forward: '+x', up: '+z' })],
        setSignalStates: [{}],
        setRoute: [optional({ points, steps, manoeuvres: [] })],
        setCamera: [view],
        flyTo: [view],
        pick: [9, 9],
        pickFeature: [9, 9],
        pointAt: [9, 9],
        pickAt: [fix],
        toClient: [fix],
        toBlob: [optional({ type: 'image/png', quality: 1 })],
        capture: [optional({ view: 'top', width: 2, height: 2 })],
        setState: [{ version: 1, theme: 'dark', camera: view, scene: { ego: fix, actors: [], signals: {} } }],
      }),
      selected: setter(
        'selected',
        await viewer.pickAt(fix).then((position) => ({ type: 'lane', key: position.key, position })),
      ),
      terrain: setter('terrain', null),
      map: setter('map', map),
      open: [(source) => (viewer.open(source), viewer.cancel()), '/map.xodr'],
    };
    // A state has a code of its own, and what only looks like a Blob fails as it loads, with an event.
    const allowed = {
      setState: /invalid-state$/,
      open: /array: accepted$/,
      getActorPose: /string: accepted$/,
      setModel: /string: fetch-failed$/,
    };
    const missed = unswept('', viewer, calls).filter((name) => !name.endsWith('Callback'));
    return [...missed, ...(await sweep(calls, allowed))];
  });
  expect(faults).toEqual([]);
});
