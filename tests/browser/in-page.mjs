// Runs in blank.html: someone else's three.js scene, with a map layer in it.
import { loadMap } from 'laneway';
import { createMapLayer } from 'laneway/three';
import * as THREE from 'three';

export { createMapLayer, loadMap, THREE };

const [WIDTH, HEIGHT] = [400, 300];

export async function createScene(
  url,
  { up = 'y', origin, rendererOptions, isTransformed, isOrthographic, ...layerOptions } = {},
) {
  const map = await loadMap(new URL(url, location.href));
  const renderer = new THREE.WebGLRenderer(rendererOptions);
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(WIDTH, HEIGHT);
  const layer = createMapLayer(map, { up, origin, ...layerOptions });
  await layer.ready;
  const parent = new THREE.Group().add(layer.object);
  const scale = isTransformed ? 0.1 : 1;
  if (isTransformed) {
    parent.position.set(7, -3, 11);
    parent.rotation.set(0.3, 1.1, -0.2);
    parent.scale.setScalar(scale);
  }
  const scene = new THREE.Scene().add(parent);
  const camera = isOrthographic ? new THREE.OrthographicCamera() : new THREE.PerspectiveCamera(45, WIDTH / HEIGHT);

  const draw = () => {
    layer.update(renderer, camera);
    renderer.render(scene, camera);
  };
  const look = (target, distance, tilt) => {
    const eye = {
      x: target.x - 0.6 * distance * Math.sin(tilt),
      y: target.y - 0.8 * distance * Math.sin(tilt),
      z: target.z + distance * Math.cos(tilt),
    };
    camera.position.copy(layer.toScene(eye));
    camera.up
      .copy(layer.toScene({ x: eye.x + 0.6, y: eye.y + 0.8, z: eye.z + 0.5 }))
      .sub(camera.position)
      .normalize();
    camera.lookAt(layer.toScene(target));
    const half = 0.4 * distance * scale;
    Object.assign(
      camera,
      { near: 0.5 * scale, far: 5000 * scale },
      isOrthographic && { top: half, bottom: -half, left: -half * (4 / 3), right: half * (4 / 3) },
    );
    camera.updateProjectionMatrix();
    draw();
  };
  /** The colour that is drawn at a map position. */
  const colorAt = (point) => {
    draw();
    const { x, y } = layer.toScene(point).project(camera);
    const gl = renderer.getContext();
    const pixel = new Uint8Array(4);
    gl.readPixels(
      ((x + 1) / 2) * gl.drawingBufferWidth,
      ((y + 1) / 2) * gl.drawingBufferHeight,
      1,
      1,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      pixel,
    );
    return [...pixel.subarray(0, 3)];
  };
  return { map, renderer, layer, scene, camera, look, draw, colorAt };
}

/** Picks a grid of pixels. Each row has the answer, how far it projects from the cursor, and whether locateAll agrees. */
export function pickGrid({ map, renderer, layer, camera }, columns = 16, rows = 12) {
  const { width, height } = renderer.domElement;
  return Promise.all(
    Array.from({ length: columns * rows }, async (_, i) => {
      const ndc = {
        x: (2 * ((i % columns) + 0.37)) / columns - 1,
        y: (2 * (Math.floor(i / columns) + 0.61)) / rows - 1,
      };
      const hit = await layer.pick(renderer, camera, ndc);
      if (!hit) return { hit };
      const back = layer.toScene(hit).project(camera);
      const exact = map.lanePoint(hit);
      return {
        hit,
        pixels: Math.hypot(((back.x - ndc.x) * width) / 2, ((back.y - ndc.y) * height) / 2),
        isLocated: map.locateAll(hit).some(({ key }) => key === hit.key),
        offSurface: Math.hypot(exact.x - hit.x, exact.y - hit.y),
      };
    }),
  );
}
