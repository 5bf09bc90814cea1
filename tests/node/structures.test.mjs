// Lamps, rails and fences in the tiles, and ground that is made without holding up the thread.
import { createGround } from 'laneway/terrain';
import { expect, test } from 'vitest';
import { cubic, document, near, open, road } from '../support/maps.mjs';
import { instances, vertices } from '../support/meshes.mjs';

const object = (attributes, inner = '', id = 1) => `<object id="${id}" s="50" ${attributes}>${inner}</object>`;
const run = (attributes) => `<repeat s="10" length="40" distance="0" ${attributes}/>`;

async function meshOf(...objects) {
  const map = await open(document(road({ inner: `<objects>${objects.join('')}</objects>` })));
  return map.buildMesh();
}

const boxesOf = (mesh) => instances(mesh).filter(({ shape }) => shape === 'box');

function lampHeadsOf(mesh) {
  const marks = mesh.tiles
    .flatMap((tile) => tile.instances.filter(({ shape }) => shape === 'box'))
    .flatMap(({ keys, looks }) => Array.from(keys, (_, i) => looks[2 * i + 1]));
  return boxesOf(mesh).filter((_, i) => marks[i] === 1);
}

test.for([
  ['type="streetLamp" t="-6"', -4.2],
  ['type="pole" subtype="streetLamp" t="6"', 4.2],
  ['type="pole" name="LIGHT_01" t="6" hdg="3.14159265359"', 4.2],
  ['type="pole" name="streetLamp" t="6" hdg="1.57079632679"', 7.8],
])('the head of a lamp with %s is at y = %d', async ([attributes, y]) => {
  const heads = lampHeadsOf(await meshOf(object(`${attributes} height="10" radius="0.1"`)));
  expect(heads).toMatchObject([near({ x: 50, y, z: 10.295 }, 3)]);
});

test.for(['name="trafficLight" height="5"', 'name="Signal_3Light_Post" height="5"', 'name="lamp" height="1"'])(
  'a pole with %s gets no head',
  async (attributes) => {
    expect(boxesOf(await meshOf(object(`type="pole" t="6" ${attributes}`)))).toEqual([]);
  },
);

test('a lamp with a skeleton has its head at the end of the arm', async () => {
  const points = [
    [0, 0],
    [0, 6],
    [3, 7],
  ].map(([v, z]) => `<vertexLocal u="0" v="${v}" z="${z}" radius="0.1"/>`);
  const mesh = await meshOf(
    object('type="streetLamp" t="-7"', `<skeleton><polyline>${points.join('')}</polyline></skeleton>`),
  );
  expect(lampHeadsOf(mesh)).toMatchObject([near({ x: 50, y: -4, z: 6.935 }, 3)]);
});

test('a surveyed rail stands on posts, unless the file has its own', async () => {
  const rail = object(
    'type="railing" t="5" height="0.2"',
    run('tStart="5" tEnd="5" zOffsetStart="0.5" zOffsetEnd="0.5"'),
  );
  const posts = Array.from({ length: 10 }, (_, i) => near({ x: 12 + 4 * i, y: 5, z: 0, height: 0.5 }, 4));
  expect(boxesOf(await meshOf(rail))).toMatchObject(posts);
  const own = object('type="pole" t="5"', '<repeat s="10" length="40" distance="4" tStart="5" tEnd="5"/>', 2);
  expect(boxesOf(await meshOf(rail, own))).toEqual([]);
});

test('a fence is rails on posts, and a wall stays solid', async () => {
  const barrier = (name) =>
    meshOf(object(`type="barrier" name="${name}" t="8" height="2"`, run('tStart="8" tEnd="8"')));
  const levelsOf = (mesh) => new Set(vertices(mesh, 'objects').map(({ z }) => Math.round(100 * z)));
  const fence = await barrier('fence');
  expect(levelsOf(fence)).toEqual(new Set([40, 80, 120, 160, 200].flatMap((top) => [top - 6, top])));
  expect(boxesOf(fence)).toMatchObject(Array.from({ length: 20 }, () => near({ z: 0, height: 2 })));
  expect(levelsOf(await barrier('wall'))).toEqual(new Set([0, 200]));
});

test('other tasks run while the ground is made, and may dispose of the map', async () => {
  const map = await open(document(road({ inner: `<elevationProfile>${cubic('elevation', 3)}</elevationProfile>` })));
  const making = createGround(map);
  const first = await Promise.race([making, new Promise((done) => setTimeout(done, 0, 'the timer'))]);
  map.dispose();
  expect(first).toBe('the timer');
  expect((await making).heightAt(50, 0)).toBeCloseTo(2.98, 4);
});
