// Road users in the picture: their lamps, limbs, labels and highlights, and the user's own models.
import { Document, NodeIO } from '@gltf-transform/core';
import { encode } from 'fast-png';
import { BoxGeometry } from 'three';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { addViewer } from '../support/viewer-page.mjs';

/** A red nose at +z, a lower tail with a green texture, and nothing above the tail. It is in centimetres, off its origin. */
function ownModel() {
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const scene = gltf.createScene();
  const accessor = (type, { array }) => gltf.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const green = encode({ width: 1, height: 1, data: new Uint8Array([0, 255, 0, 255]) });
  const picture = gltf.createTexture().setImage(green).setMimeType('image/png').setURI('green.png');
  for (const [material, height, z] of [
    [gltf.createMaterial().setBaseColorFactor([1, 0, 0, 1]), 100, 550],
    [gltf.createMaterial().setBaseColorTexture(picture), 50, 450],
  ]) {
    const { attributes, index } = new BoxGeometry(100, height, 100);
    const primitive = gltf
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', attributes.position))
      .setAttribute('TEXCOORD_0', accessor('VEC2', attributes.uv))
      .setIndices(accessor('SCALAR', index))
      .setMaterial(material);
    scene.addChild(
      gltf
        .createNode()
        .setMesh(gltf.createMesh().addPrimitive(primitive))
        .setTranslation([0, height / 2, z]),
    );
  }
  return gltf;
}

const glb = Buffer.from(await new NodeIO().writeBinary(ownModel()));
const { json, resources } = await new NodeIO().writeJSON(ownModel());
const inFolder = (folder, files) =>
  Object.entries(files).map(([name, bytes]) => [`/${folder}/${name}`, Buffer.from(bytes)]);
const { 'green.png': _, ...withoutPicture } = resources;
const openPage = useBrowser({
  '/road.xodr': xodr(road({ x: 600_000, y: 5_400_000 })),
  '/other.xodr': xodr(road({ x: 600_000, y: 5_400_000 })),
  '/own.glb': glb,
  '/cut.glb': glb.subarray(0, -40),
  '/draco.gltf': JSON.stringify({ ...json, extensionsUsed: ['KHR_draco_mesh_compression'] }),
  '/huge.gltf': JSON.stringify({ ...json, accessors: [{ count: 2e9 }] }),
  ...Object.fromEntries(inFolder('whole', { ...resources, 'own.gltf': JSON.stringify(json) })),
  ...Object.fromEntries(inFolder('lacking', { ...withoutPicture, 'own.gltf': JSON.stringify(json) })),
});

describe('in the element', () => {
  const pageOf = openPage.forSuite('/tests/browser/blank.html');
  const inPage = (script) => pageOf().evaluate(script);

  beforeAll(async () => {
    await addViewer(pageOf(), {
      src: '/road.xodr',
      'stale-after': 0,
      layers: '',
      style: 'width: 200px; height: 150px',
    });
    await inPage("import('three').then((three) => void (window.three = three))");
    await inPage(() => {
      window.at = (s, z = 0) => ({ x: 600_000 + s, y: 5_399_998, z, heading: 0 });
      window.look = (heading, tilt, distance = 9) => viewer.setCamera({ target: at(50, 0.7), distance, heading, tilt });
      window.HUES = {
        red: (r, g, b) => r > 200 && g < 70 && b < 70,
        amber: (r, g, b) => r > 240 && g > 150 && g < 190 && b < 40,
        green: (r, g, b) => g > 120 && g > r + 60 && g > b + 60,
        ruby: (r, g, b) => r > 120 && r > g + 60 && r > b + 60,
        white: (r, g, b) => Math.min(r, g, b) > 252,
      };
      /** Gives the number of pixels that pass, and their mean column. */
      window.find = async (passes) => {
        const { color, width } = await viewer.capture();
        const columns = [];
        for (let i = 0; i < color.length; i += 4)
          if (passes(...color.subarray(i, i + 3))) columns.push((i / 4) % width);
        return { count: columns.length, column: columns.reduce((sum, column) => sum + column, 0) / columns.length };
      };
      window.differing = (a, b) => a.filter((value, i) => value !== b[i]).length;
      /** Shows one actor, which has not glided there. */
      window.place = (actor) => {
        viewer.setActors([]);
        viewer.setActors([{ id: 1, ...at(50), ...actor }]);
      };
    });
  });
  beforeEach(() =>
    inPage(() => {
      viewer.theme = 'light';
      viewer.setEgo(null);
      viewer.setActors([]);
      look(0, 1.3);
    }),
  );

  test('lamps light as they are told, on actors and on the ego, and at night', async () => {
    const seen = await inPage(async () => {
      const shown = async (lights, hue) => (place({ lights }), find(HUES[hue]));
      const result = {
        dark: await shown({}, 'red'),
        braking: await shown({ brakeLights: 'on' }, 'red'),
        left: await shown({ indicatorLeft: 'on' }, 'amber'),
        right: await shown({ indicatorRight: 'on' }, 'amber'),
        misspelt: await refusal(() => place({ lights: { brake: 'on' } })),
      };
      viewer.setEgo({ ...at(50), lights: { brakeLights: 'on' } });
      result.ego = await find(HUES.red);
      viewer.setEgo(null);
      viewer.theme = 'dark';
      look(0, 0, 20);
      await viewer.settled();
      const [before] = await colorAt(100, 35);
      place({});
      return { ...result, beam: (await colorAt(100, 35))[0] - before };
    });
    expect([seen.dark.count, seen.misspelt]).toEqual([0, 'invalid-argument']);
    expect(Math.min(seen.braking.count, seen.ego.count)).toBeGreaterThan(50);
    expect(seen.left.column).toBeLessThan(90);
    expect(seen.right.column).toBeGreaterThan(110);
    expect(seen.beam).toBeGreaterThan(20);
  });

  test('an idle view draws only when an indicator in view goes on or off', async () => {
    const [flashing, outOfView] = await inPage(async () => {
      const flashesAndFrames = async (s, milliseconds) => {
        place({ ...at(s), speed: 9, lights: { warningLights: 'flashing' } });
        await viewer.settled();
        await new Promise((resolve) => setTimeout(resolve, 450));
        const [start, { frames }] = [performance.now(), viewer.getStatistics()];
        await new Promise((resolve) => setTimeout(resolve, milliseconds));
        return { changes: (performance.now() - start) / 375, frames: viewer.getStatistics().frames - frames };
      };
      viewer.quality = 'high';
      return [await flashesAndFrames(50, 1200), await flashesAndFrames(5, 500)];
    });
    expect(flashing.frames).toBeGreaterThan(0);
    expect(flashing.frames).toBeLessThanOrEqual(Math.ceil(flashing.changes) + 1);
    expect(outOfView.frames).toBe(0);
  });

  test('wheels turn and legs swing with the way that was covered', async () => {
    const changed = await inPage(async () => {
      look(Math.PI / 2, 1.5, 6);
      const after = async (kind, metres) => {
        const looks = { id: `${kind} ${metres}`, kind, speed: 1.4, lights: {} };
        place({ ...looks, ...at(50 - metres) });
        await viewer.capture({ width: 20, height: 15 });
        place(looks);
        return (await viewer.capture()).color;
      };
      const result = {};
      for (const kind of ['car', 'pedestrian', 'other'])
        result[kind] = differing(await after(kind, 0), await after(kind, 0.25));
      return result;
    });
    expect(Math.min(changed.car, changed.pedestrian)).toBeGreaterThan(100);
    expect(changed.other).toBe(0);
  });

  test('a label has one size, stays text, and is in the colours alone, like a highlight', async () => {
    const seen = await inPage(async () => {
      place({});
      const plain = await viewer.capture();
      place({ label: '<img>', highlight: 'warning' });
      const marked = await viewer.capture();
      const result = { red: (await find(HUES.ruby)).count, images: viewer.shadowRoot.querySelectorAll('img').length };
      for (const name of ['depth', 'laneIds']) result[name] = differing(plain[name], marked[name]);
      place({ label: '<img>' });
      result.near = (await find(HUES.white)).count;
      look(0, 1.3, 90);
      return { ...result, far: (await find(HUES.white)).count };
    });
    expect(seen).toMatchObject({ depth: 0, laneIds: 0, images: 0, far: seen.near });
    expect(Math.min(seen.near, seen.red / 2)).toBeGreaterThan(600);
  });

  test('the glided poses lie between those that were sent', async () => {
    const seen = await inPage(async () => {
      const none = [viewer.getEgoPose(), viewer.getActorPose('lead')];
      for (const s of [10, 11, 12, 13]) {
        await new Promise((resolve) => setTimeout(resolve, 100));
        viewer.setEgo(at(s));
        viewer.setActors([{ id: 'lead', ...at(s + 20) }]);
      }
      const poses = () => [viewer.getEgoPose().x - 600_000, viewer.getActorPose('lead').x - 600_020];
      const during = poses();
      while (poses().some((s) => s < 13)) await new Promise((resolve) => setTimeout(resolve, 50));
      return { none, during, after: poses() };
    });
    expect(seen).toMatchObject({ none: [null, null], after: [13, 13] });
    expect(seen.during.map((s) => s > 10 && s < 13)).toEqual([true, true]);
  });

  test('a glTF replaces a kind or the ego: fitted, lit, instanced, pickable, and kept for the next map', async () => {
    const seen = await inPage(async () => {
      const depthsAlong = async (...places) => {
        const { depth } = await viewer.capture();
        const { left, top } = viewer.getBoundingClientRect();
        const pixels = places.map(([s, z]) => viewer.toClient(at(s, z)));
        return pixels.map(
          ({ clientX, clientY }) => depth[200 * Math.floor(clientY - top) + Math.floor(clientX - left)],
        );
      };
      viewer.setCamera({ target: at(50), distance: 20, heading: Math.PI / 2 });
      await viewer.settled();
      const { drawCalls } = viewer.getStatistics();
      await viewer.setModel('lorry', '/whole/own.gltf');
      viewer.setActors([50, 57].map((s) => ({ id: s, kind: 'truck', ...at(s), length: 6, height: 3 })));
      await viewer.settled();
      const { clientX, clientY } = viewer.toClient(at(51, 3));
      const result = {
        calls: viewer.getStatistics().drawCalls - drawCalls,
        heights: (await depthsAlong([52.8, 3], [47.2, 1.5], [46.7, 0])).map(
          (depth) => Math.round(10 * (20 - depth)) / 10,
        ),
        picked: (await viewer.pickFeature(clientX, clientY)).actor.id,
      };
      await viewer.setModel('truck', null);
      result.stock = await find(HUES.green);
      viewer.setActors([]);
      await viewer.setModel('ego', await (await fetch('/own.glb')).blob());
      viewer.src = '/other.xodr';
      await next('load');
      viewer.setEgo(at(50));
      look(Math.PI / 2, 0);
      Object.assign(result, { nose: await find(HUES.ruby), tail: await find(HUES.green) });
      await viewer.setModel('ego', null);
      return result;
    });
    expect(seen).toMatchObject({ calls: 1, heights: [3, 1.5, expect.closeTo(0)], picked: 50, stock: { count: 0 } });
    expect(seen.nose.column).toBeGreaterThan(115);
    expect(seen.tail.column).toBeLessThan(85);
  });

  test('an added object is lit, even if it is metal, and the light goes with it', async () => {
    const [matt, metal] = await inPage(async () => {
      const colors = [];
      for (const metalness of [0, 1]) {
        const material = new three.MeshStandardMaterial({ color: 'red', metalness });
        const overlay = viewer.layer.addObject(new three.Mesh(new three.BoxGeometry(2, 2, 2), material), at(50, 1));
        colors.push(await colorAt(100, 75));
        overlay.remove();
      }
      await viewer.settled();
      return colors.map(([r, g]) => [r - g > 80, viewer.layer.object.getObjectByProperty('isLight', true)]);
    });
    expect([matt, metal]).toEqual([
      [true, undefined],
      [true, undefined],
    ]);
  });
});

test('a model that cannot be used is refused with its cause', async () => {
  const page = await addViewer(await openPage('/tests/browser/blank.html'));
  const messages = await page.evaluate(async () => {
    // three.js's loader reports a missing picture on the console too.
    console.error = () => {};
    const loose = await (await fetch('/whole/own.gltf')).blob();
    const sources = ['/none.glb', '/road.xodr', '/cut.glb', '/draco.gltf', '/huge.gltf', '/lacking/own.gltf', loose];
    return Promise.all(
      [...sources, new Uint8Array(65 << 20), new THREE.Group()].map((source) =>
        viewer.setModel('car', source).catch(({ code, message }) => `${code}: ${message}`),
      ),
    );
  });
  const causes = [
    'no glTF',
    'cut short',
    'KHR_draco',
    '500000 triangles',
    'green.png',
    'needs the file',
    '64 MiB',
    'no triangles',
  ];
  expect(messages).toEqual([
    expect.stringMatching(/^fetch-failed: .*404/),
    ...causes.map((cause) => expect.stringMatching(`^invalid-model: .*${cause}`)),
  ]);
});
