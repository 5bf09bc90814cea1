// Cuts long triangles into short ones. A shader bends only vertices, and a straight road may have none for 2 km.
import {
  BufferAttribute,
  BufferGeometry,
  type InterleavedBufferAttribute,
  type Mesh,
  type Object3D,
  type TypedArray,
} from 'three';

/** Up to a latitude of 80 degrees, an edge of this many metres strays by under a centimetre from the bent one. */
const MAX_EDGE = 250;
/** No edge is cut into more parts than this, which bounds the work for a line across a continent. */
const MAX_PARTS = 128;

type Attribute = BufferAttribute | InterleavedBufferAttribute;
type Points = { positions: number[]; parents: [number, number][] };

const isMesh = (object: Object3D): object is Mesh => 'isMesh' in object;
const versionOf = (attribute: Attribute): number => ('data' in attribute ? attribute.data : attribute).version;

/** Gives the attribute with a value for each new point too. Floats are blended, and ids are copied. */
function extended(attribute: Attribute, { parents }: Points): BufferAttribute {
  const { count, itemSize, array, normalized } = attribute;
  const Kind = array.constructor as new (length: number) => TypedArray;
  const result = new BufferAttribute(new Kind((count + parents.length) * itemSize), itemSize, normalized);
  for (let part = 0; part < itemSize; part++) {
    for (let i = 0; i < count; i++) result.setComponent(i, part, attribute.getComponent(i, part));
    for (const [i, [a, b]] of parents.entries()) {
      const first = result.getComponent(a, part);
      const isFloat = array instanceof Float32Array;
      result.setComponent(count + i, part, isFloat ? (first + result.getComponent(b, part)) / 2 : first);
    }
  }
  return result;
}

/** Gives a copy without long edges, or undefined if there are none. Neighbours are cut alike, so nothing cracks. */
export function withShortEdges(geometry: BufferGeometry): BufferGeometry | undefined {
  const { index, drawRange, attributes } = geometry;
  const { position } = attributes;
  if (!index) return undefined;
  const positions = Array.from({ length: 3 * position.count }, (_, i) =>
    position.getComponent((i - (i % 3)) / 3, i % 3),
  );
  const squared = (a: number, b: number): number =>
    (positions[3 * a] - positions[3 * b]) ** 2 + (positions[3 * a + 1] - positions[3 * b + 1]) ** 2;
  const given = index.array.subarray(drawRange.start, drawRange.start + drawRange.count);
  let longest = 0;
  for (let i = 0; i < given.length; i++) longest = Math.max(longest, squared(given[i], given[i % 3 ? i - 1 : i + 2]));
  if (longest <= MAX_EDGE ** 2) return undefined;

  const limit = Math.max(MAX_EDGE ** 2, longest / MAX_PARTS ** 2);
  const points: Points = { positions, parents: [] };
  const middles = new Map<string, number>();
  const middleOf = (a: number, b: number): number => {
    const name = a < b ? `${a} ${b}` : `${b} ${a}`;
    const middle = middles.get(name) ?? positions.length / 3;
    if (middles.has(name)) return middle;
    middles.set(name, middle);
    points.parents.push([a, b]);
    for (const axis of [0, 1, 2]) positions.push((positions[3 * a + axis] + positions[3 * b + axis]) / 2);
    return middle;
  };
  const indices: number[] = [];
  const cut = (a: number, b: number, c: number): void => {
    const [ab, bc, ca] = [squared(a, b), squared(b, c), squared(c, a)];
    if (Math.max(ab, bc, ca) <= limit) return void indices.push(a, b, c);
    if (ab < Math.max(bc, ca)) return cut(b, c, a);
    const middle = middleOf(a, b);
    cut(a, middle, c);
    cut(middle, b, c);
  };
  for (let i = 0; i < given.length; i += 3) cut(given[i], given[i + 1], given[i + 2]);

  const result = new BufferGeometry().setIndex(new BufferAttribute(Uint32Array.from(indices), 1));
  for (const [name, attribute] of Object.entries(attributes)) result.setAttribute(name, extended(attribute, points));
  return result;
}

/** Each copy lives until its original is rewritten or disposed. */
const copies = new WeakMap<BufferGeometry, { version: number; copy?: BufferGeometry }>();

function dropCopy({ target }: { target: BufferGeometry }): void {
  copies.get(target)?.copy?.dispose();
  copies.delete(target);
}

function copyOf(geometry: BufferGeometry): BufferGeometry | undefined {
  const version = versionOf(geometry.attributes.position);
  if (copies.get(geometry)?.version !== version) {
    dropCopy({ target: geometry });
    copies.set(geometry, { version, copy: withShortEdges(geometry) });
    geometry.addEventListener('dispose', dropCopy);
  }
  return copies.get(geometry)?.copy;
}

/** While `draw` runs, the visible meshes have no long edges. Instances are small, and ribbons are seen only from afar. */
export function drawWithShortEdges(root: Object3D, draw: () => void): void {
  const changed: [Mesh, BufferGeometry][] = [];
  root.traverseVisible((mesh): void => {
    if (!isMesh(mesh) || 'instanceCount' in mesh.geometry || mesh.userData.program === 'ribbons') return;
    const copy = 'position' in mesh.geometry.attributes && copyOf(mesh.geometry);
    if (!copy) return;
    changed.push([mesh, mesh.geometry]);
    mesh.geometry = copy;
  });
  try {
    draw();
  } finally {
    for (const [mesh, geometry] of changed) mesh.geometry = geometry;
  }
}
