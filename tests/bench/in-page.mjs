// The parts of the benchmark that run in tests/browser/blank.html.
import 'laneway/element';
import { createMapLayer } from 'laneway/three';
import * as THREE from 'three';
import { median } from './measure.mjs';

const TIMED_FRAMES = 3;
const TIMED_CARS = 200;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function addViewer() {
  const viewer = document.body.appendChild(document.createElement('laneway-viewer'));
  Object.assign(viewer, { loading: 'eager', quality: 'high', style: 'height: 100vh' });
  // The canvas gets its size in the first frame.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
}

/** Resolves in the frame in which the roads that have been read so far are first shown, or else the whole map. */
async function firstPicture(viewer) {
  while (!viewer.map && !viewer.shadowRoot.querySelector('[part=preview]')) await pause(20);
  await new Promise(requestAnimationFrame);
}

/** Gives the times to the first picture and to the overview. */
export async function load(url) {
  const viewer = document.querySelector('laneway-viewer');
  const start = performance.now();
  const first = firstPicture(viewer).then(() => performance.now() - start);
  await new Promise((resolve, reject) => {
    viewer.addEventListener('load', resolve);
    viewer.addEventListener('error', ({ detail }) => reject(detail));
    viewer.src = url;
  });
  const whole = performance.now() - start;
  await pause(1500);
  return { whole, first: Math.min(await first, whole) };
}

export const setCache = (cache) => void (document.querySelector('laneway-viewer').cache = cache);

/** The worst counts of any of the views. `null` is the present one. */
export async function visit(views) {
  const viewer = document.querySelector('laneway-viewer');
  const worst = {};
  const times = [];
  for (const view of views) {
    const start = performance.now();
    if (view) viewer.setCamera(view);
    await viewer.settled();
    await viewer.pick(innerWidth / 2, innerHeight / 2); // waits for the GPU
    times.push(performance.now() - start);
    for (const [name, value] of Object.entries(viewer.getStatistics())) worst[name] = Math.max(worst[name] ?? 0, value);
  }
  return { ...worst, ms: median(times) };
}

export async function idleFrames() {
  const viewer = document.querySelector('laneway-viewer');
  await pause(500);
  const { frames } = viewer.getStatistics();
  await pause(1000);
  return viewer.getStatistics().frames - frames;
}

/** Resolves once the viewer has let a frame pass without drawing. */
async function rest(viewer) {
  for (let before; before !== viewer.getStatistics().frames;) {
    before = viewer.getStatistics().frames;
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }
}

/** Gives the median time of a frame at each view, while the camera turns. Reading a pixel waits for the GPU. The nearest of `cars` are shown. */
export async function frameCost({ views, quality, cars }) {
  const viewer = document.querySelector('laneway-viewer');
  const gl = viewer.shadowRoot.querySelector('canvas').getContext('webgl2');
  const medians = [];
  viewer.quality = quality;
  for (const view of views) {
    const distance = ({ x, y }) => Math.hypot(x - view.target.x, y - view.target.y);
    const nearest = cars.toSorted((a, b) => distance(a) - distance(b)).slice(0, TIMED_CARS);
    viewer.setActors(nearest.map((place, id) => ({ id: `${medians.length} ${id}`, kind: 'car', ...place })));
    viewer.setCamera(view);
    await viewer.settled();
    await rest(viewer);
    const times = [];
    for (let frame = 0; frame < TIMED_FRAMES; frame++) {
      let start;
      // This runs just before the viewer's frame, which ends with the event.
      requestAnimationFrame(() => {
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        start = performance.now();
      });
      viewer.setCamera({ ...view, heading: view.heading + 1e-3 * (frame + 1) });
      await new Promise((resolve) => viewer.addEventListener('camerachange', resolve, { once: true }));
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      times.push(performance.now() - start);
    }
    medians.push(median(times));
  }
  return medians;
}

/** Five thousand, of all kinds, on the given points. */
export async function actorCost(points) {
  const viewer = document.querySelector('laneway-viewer');
  const kinds = ['car', 'car', 'car', 'truck', 'bus', 'cyclist', 'pedestrian', 'other'];
  const actors = points.map(({ x, y }, id) => ({ id, x, y, kind: kinds[id % kinds.length] }));
  const { drawCalls } = await visit([null]);
  const times = Array.from({ length: 15 }, () => {
    const start = performance.now();
    viewer.setActors(actors);
    return performance.now() - start;
  });
  const added = (await visit([null])).drawCalls - drawCalls;
  viewer.setActors([]);
  return { added, ms: median(times) };
}

function wholeMap(map) {
  const scene = new THREE.Scene();
  const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  for (const { origin, lanes, ground, marks, objects } of map.buildMesh().tiles) {
    for (const { positions, indices } of [lanes, ground, marks, objects].filter((part) => part.indices.length)) {
      const geometry = new THREE.BufferGeometry()
        .setAttribute('position', new THREE.BufferAttribute(positions, 3))
        .setIndex(new THREE.BufferAttribute(indices, 1));
      scene.add(Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false }));
      scene.children.at(-1).position.copy(origin);
    }
  }
  return scene;
}

/** A batch is issued at once and then awaited, so that the time is work, and not the wait for a fence. */
export async function pickCost(points) {
  const { map } = document.querySelector('laneway-viewer');
  const renderer = new THREE.WebGLRenderer();
  const layer = createMapLayer(map, { up: 'z' });
  const [scene, target] = [wholeMap(map), new THREE.WebGLRenderTarget(1, 1)];
  const camera = new THREE.PerspectiveCamera(40, 1, 1, 1000);
  const pixelCamera = new THREE.OrthographicCamera(-0.01, 0.01, 0.01, -0.01, 1, 1000);
  const contenders = {
    ours: ({ x, y, z }) => {
      camera.position.set(x, y, z + 50);
      return layer.pick(renderer, camera, { x: 0, y: 0 });
    },
    whole: ({ x, y, z }) => {
      pixelCamera.position.set(x, y, z + 50);
      renderer.setRenderTarget(target);
      renderer.render(scene, pixelCamera);
      renderer.setRenderTarget(null);
      return renderer.readRenderTargetPixelsAsync(target, 0, 0, 1, 1, new Uint8Array(4));
    },
  };
  const times = { ours: [], whole: [] };
  for (let round = 0; round < 6; round++) {
    for (const [name, contender] of Object.entries(contenders)) {
      const batch = name === 'whole' ? points.slice(0, 8) : points;
      const start = performance.now();
      await Promise.all(batch.map(contender));
      if (round) times[name].push((performance.now() - start) / batch.length);
    }
  }
  layer.dispose();
  renderer.dispose();
  return { ours: median(times.ours), whole: median(times.whole) };
}
