import * as geometry from 'laneway/geometry';
import { Euler, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { near } from '../support/maps.mjs';

const { boxFromEngine, boxToEngine, createRTree, decodeCarla, encodeCarla, poseFromEngine, poseToEngine } = geometry;

test('poses and boxes go to CARLA and Unreal, and back', () => {
  const pose = { x: 10, y: 20, z: 1, heading: Math.PI / 2, pitch: -Math.PI / 6, roll: Math.PI / 18 };
  const rotation = near({ pitch: 30, yaw: -90, roll: 10 });
  expect(poseToEngine(pose)).toEqual({ location: { x: 10, y: -20, z: 1 }, rotation });
  const unreal = boxToEngine({ ...pose, length: 4, width: 2, height: 1.5 }, 'unreal');
  expect(unreal).toEqual({ location: { x: 1000, y: -2000, z: 100 }, rotation, extent: { x: 200, y: 100, z: 75 } });
  expect(boxFromEngine(unreal, 'unreal')).toEqual(near({ ...pose, length: 4, width: 2, height: 1.5 }));
  // A nose that CARLA raises by 30 degrees is raised for three.js too.
  expect(new Vector3(1, 0, 0).applyEuler(new Euler(pose.roll, pose.pitch, pose.heading, 'ZYX')).z).toBeCloseTo(0.5);
  expect(poseFromEngine({ location: pose, rotation: { pitch: 0, yaw: 180, roll: 0 } }).heading).toBe(Math.PI);
  expect(() => poseFromEngine({ location: pose })).toThrow('rotation.pitch must be a finite number');
  expect(() => poseToEngine(pose, 'unity')).toThrow('one of carla, unreal');
});

test("CARLA's messages are arrays of 32-bit floats", () => {
  const transform = { location: { x: 1, y: -2, z: 0.5 }, rotation: { pitch: 0, yaw: 90, roll: 0 } };
  const hex = '9293ca3f800000cac0000000ca3f00000093ca00000000ca42b40000ca00000000';
  expect(Buffer.from(encodeCarla('transform', transform)).toString('hex')).toBe(hex);
  expect(decodeCarla('transforms', Buffer.from(`92${hex}${hex}`, 'hex'))).toEqual([transform, transform]);
  expect(decodeCarla('rotation', Uint8Array.of(0x93, 1, 2, 3).buffer)).toEqual({ pitch: 1, yaw: 2, roll: 3 });
  expect(decodeCarla('location', encodeCarla('location', transform.location))).toEqual(transform.location);
  for (const bad of ['', hex.slice(0, -2), `${hex}00`, '93010203', 'ddffffffff', '9293ca7fc00000000093000000'])
    expect(() => decodeCarla('transform', Buffer.from(bad, 'hex'))).toThrow(
      expect.objectContaining({ code: 'invalid-message' }),
    );
});

test('cubics and arcs', () => {
  const cubic = { a: 1, b: 2, c: 3, d: 4 };
  expect([geometry.cubicValue(geometry.shiftCubic(cubic, 5), 7), geometry.cubicSlope(cubic, 2)]).toEqual([49, 62]);
  expect(geometry.sumCubics(cubic, geometry.scaleCubic(cubic, -2))).toEqual({ a: -1, b: -2, c: -3, d: -4 });
  const found = geometry.nearestOnArc(
    { x: 13, y: 10 },
    { start: { x: 0, y: 0 }, heading: 0, curvature: 0.1, length: 30 },
  );
  expect(found).toEqual(near({ point: near({ x: 10, y: 10, z: 0 }), along: 5 * Math.PI, distance: 3 }));
});

test("an R-tree gives back the user's own items", () => {
  const posts = Array.from({ length: 1000 }, (_, id) => ({ id, x: id % 40, y: Math.floor(id / 40) }));
  const wire = { id: 'wire', start: { x: 0, y: 0.5, z: 9 }, end: { x: 39, y: 0.5, z: 9 } };
  const tree = createRTree(posts);
  tree.add([wire]);
  expect(tree.nearest({ x: 3.1, y: 0 }, { count: 2, filter: ({ id }) => id > 990 }).map(({ item }) => item.id)).toEqual(
    [991, 992],
  );
  expect(tree.nearest({ x: 3, y: 0.5, z: 7 })).toEqual([{ item: wire, distance: 2 }]);
  expect(tree.nearest({ x: -9, y: 0 }, { maxDistance: 8 })).toEqual([]);
  expect(tree.within({ min: { x: 1.5, y: 0 }, max: { x: 2, y: 1 } })).toEqual([posts[2], posts[42], wire]);
  expect(tree.crossing({ start: { x: 5, y: 0.1 }, end: { x: 5, y: 1 } })).toEqual([posts[45], wire]);
  expect(() =>
    tree.add([
      { x: 1, y: 1 },
      { x: NaN, y: 0 },
    ]),
  ).toThrow('item.x');
  expect(tree.size).toBe(1001);
  tree.dispose();
  tree.dispose();
  expect(() => tree.nearest({ x: 0, y: 0 })).toThrow('disposed');
});
