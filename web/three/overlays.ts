// Lines and markers over the map, such as a route or a trace.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  Group,
  Mesh,
  type Object3D,
  type ShaderMaterial,
  Vector3,
  Vector4,
} from 'three';
import { checkedPoint, finite, having, invalidArgument, isAbsent, optional, optionsOf } from '../core/arguments.ts';
import type { Point } from '../core/index.ts';
import { checkedColor } from './checks.ts';
import type { Materials } from './materials.ts';
import type { Line, LineOptions, Marker, MarkerOptions, Overlay } from './types.ts';

// Above paint.
const LINE_LIFT = 0.1;
const MARKER_LIFT = 0.3;
const MAX_MITRE = 2;

function pointsOf(xyz: ArrayLike<number>): Vector3[] {
  if (having('xyz', xyz, 'length', 'an array of numbers').length % 3 !== 0)
    throw invalidArgument("The points' length", 'a multiple of 3', xyz.length);
  return Array.from(
    { length: xyz.length / 3 },
    (_, i) => new Vector3(finite('x', xyz[3 * i]), finite('y', xyz[3 * i + 1]), finite('z', xyz[3 * i + 2])),
  );
}

function geometryOf(
  positions: Float32Array,
  outwards: Float32Array,
  coords: Float32Array,
  indices: Uint32Array,
): BufferGeometry {
  const count = positions.length / 3;
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('outwards', new BufferAttribute(outwards, 3))
    .setAttribute('coords', new BufferAttribute(coords, 2))
    .setAttribute('key', new BufferAttribute(new Uint32Array(count), 1))
    .setIndex(new BufferAttribute(indices, 1));
}

/** A strip with two vertices for each point, relative to the first. */
function ribbon(points: Vector3[]): BufferGeometry {
  const [positions, outwards, coords] = [6, 6, 4].map((size) => new Float32Array(size * points.length));
  const leftOf = (from: Vector3, to: Vector3): Vector3 => new Vector3(from.y - to.y, to.x - from.x, 0).normalize();
  let along = 0;
  for (const [i, point] of points.entries()) {
    const before = points[i - 1] ?? point;
    const after = points[i + 1] ?? point;
    const onward = after === point ? leftOf(before, point) : leftOf(point, after);
    const left = leftOf(before, point).add(onward).normalize();
    left.divideScalar(Math.max(left.dot(onward), 1 / MAX_MITRE));
    along += point.distanceTo(before);
    const local = point.clone().sub(points[0]);
    positions.set([...local, ...local], 6 * i);
    outwards.set([-left.x, -left.y, 0, left.x, left.y, 0], 6 * i);
    coords.set([along, -1, along, 1], 4 * i);
  }
  const indices = new Uint32Array(6 * Math.max(points.length - 1, 0)).map((_, i) => Math.floor(i / 3) + (i % 3));
  return geometryOf(positions, outwards, coords, indices);
}

/** A square for each point, relative to the first. The shader cuts a disc from it. */
function discs(points: Vector3[]): BufferGeometry {
  const [positions, outwards, coords] = [12, 12, 8].map((size) => new Float32Array(size * points.length));
  for (const [i, point] of points.entries()) {
    const local = point.clone().sub(points[0]);
    positions.set([...local, ...local, ...local, ...local], 12 * i);
    outwards.set([-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0], 12 * i);
    coords.set([-1, -1, 1, -1, -1, 1, 1, 1], 8 * i);
  }
  const indices = new Uint32Array(6 * points.length).map((_, i) => 4 * Math.floor(i / 6) + [0, 1, 2, 1, 2, 3][i % 6]);
  return geometryOf(positions, outwards, coords, indices);
}

export class Overlays {
  readonly #frame: Group;
  readonly #origin: Vector3;
  readonly #materials: Materials;
  readonly #onChange: () => void;
  readonly #live: Set<Overlay> = new Set();
  #order: number = 0;

  constructor(frame: Group, origin: Vector3, materials: Materials, onChange: () => void) {
    this.#frame = frame;
    this.#origin = origin;
    this.#materials = materials;
    this.#onChange = onChange;
  }

  #add(
    geometry: BufferGeometry,
    isMarker: boolean,
    color: ColorRepresentation | undefined,
    opacity: number,
    [metres, minPixels]: number[],
  ): [Mesh<BufferGeometry, ShaderMaterial>, Overlay] {
    const { r, g, b } = new Color(checkedColor('color', color ?? '#1f7fe0'));
    const material = this.#materials.createOverlay(isMarker, {
      color: { value: new Vector4(r, g, b, opacity) },
      size: { value: new Vector3(metres, minPixels, isMarker ? MARKER_LIFT : LINE_LIFT) },
      isPointed: { value: 0 },
      start: { value: -1 },
      facesCamera: { value: false },
    });
    const mesh = new Mesh(geometry, material);
    mesh.frustumCulled = false;
    // Lines come before actors and markers after them, and each in the order it was added.
    mesh.renderOrder = (isMarker ? -0.1 : -0.8) + 1e-9 * this.#order++;
    this.#frame.add(mesh);
    const overlay = this.adopt((): void => {
      mesh.removeFromParent();
      geometry.dispose();
      material.dispose();
    });
    return [mesh, overlay];
  }

  addLine(xyz: ArrayLike<number>, options?: LineOptions): Line {
    const { color, opacity, width, minPixels, chevrons } = optionsOf(options);
    const points = pointsOf(xyz);
    const distinct = points.filter(
      (point, i) => !i || Math.hypot(point.x - points[i - 1].x, point.y - points[i - 1].y) > 1e-6,
    );
    const [mesh, overlay] = this.#add(ribbon(distinct), false, color, optional('opacity', opacity, 1), [
      optional('width', width, 0.3),
      optional('minPixels', minPixels, 3),
    ]);
    mesh.material.uniforms.isPointed.value = chevrons ? 1 : 0;
    if (points.length) mesh.position.subVectors(points[0], this.#origin);
    const startAt = (metres: number): void => {
      const { start } = mesh.material.uniforms;
      if (start.value === finite('metres', metres)) return;
      start.value = metres;
      this.#onChange();
    };
    return { ...overlay, startAt };
  }

  addPoints(xyz: ArrayLike<number>, options?: MarkerOptions): Overlay {
    const { color, size, minPixels } = optionsOf(options);
    const points = pointsOf(xyz);
    const [mesh, overlay] = this.#add(discs(points), true, color, 1, [
      optional('size', size, 0.3),
      optional('minPixels', minPixels, 7),
    ]);
    mesh.material.uniforms.facesCamera.value = true;
    if (points.length) mesh.position.subVectors(points[0], this.#origin);
    return overlay;
  }

  addObject(object: Object3D, origin?: Point): Overlay {
    const holder = new Group();
    holder.position.subVectors(checkedPoint('origin', origin ?? { x: 0, y: 0, z: 0 }), this.#origin);
    this.#frame.add(holder.add(having('object', object, 'isObject3D', 'an Object3D')));
    return this.adopt((): void => void holder.clear().removeFromParent());
  }

  /** Keeps something that is drawn by other means among those that go with the layer. */
  adopt(dispose: () => void): Overlay {
    const overlay: Overlay = {
      remove: (): void => {
        if (!this.#live.delete(overlay)) return;
        dispose();
        this.#onChange();
      },
    };
    this.#live.add(overlay);
    this.#onChange();
    return overlay;
  }

  addMarker(at: Point & { heading?: number }, options?: MarkerOptions): Marker {
    const { color, size, minPixels } = optionsOf(options);
    const placeOf = (to: Point): Vector3 =>
      new Vector3(finite('x', to?.x), finite('y', to.y), finite('z', to.z)).sub(this.#origin);
    // A bad position or heading must add nothing.
    placeOf(at);
    optional('heading', at.heading, 0);
    const [mesh, overlay] = this.#add(discs([new Vector3()]), true, color, 1, [
      optional('size', size, 2),
      optional('minPixels', minPixels, 18),
    ]);
    const moveTo = (to: Point & { heading?: number }): void => {
      mesh.position.copy(placeOf(to));
      mesh.rotation.z = isAbsent(to.heading) ? 0 : finite('heading', to.heading);
      mesh.material.uniforms.isPointed.value = Number(!isAbsent(to.heading));
      this.#onChange();
    };
    moveTo(at);
    return { ...overlay, moveTo };
  }

  dispose(): void {
    for (const overlay of this.#live) overlay.remove();
  }
}
