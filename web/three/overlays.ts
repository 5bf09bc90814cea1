// Lines and markers over the map, such as a route or a trace.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  type Group,
  Mesh,
  type ShaderMaterial,
  Vector3,
  Vector4,
} from 'three';
import { finite, invalidArgument, isAbsent } from '../core/arguments.ts';
import type { Point } from '../core/index.ts';
import type { Materials } from './materials.ts';
import type { LineOptions, Marker, MarkerOptions, Overlay } from './types.ts';

// Above paint.
const LINE_LIFT = 0.1;
const MARKER_LIFT = 0.3;
const MAX_MITRE = 2;

function geometryOf(positions: Float32Array, outwards: Float32Array, coords: Float32Array): BufferGeometry {
  const count = positions.length / 3;
  const indices = new Uint32Array(Math.max(3 * (count - 2), 0)).map((_, i) => Math.floor(i / 3) + (i % 3));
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
    const [before, after] = [points[i - 1] ?? point, points[i + 1] ?? point];
    const onward = after === point ? leftOf(before, point) : leftOf(point, after);
    const left = leftOf(before, point).add(onward).normalize();
    left.divideScalar(Math.max(left.dot(onward), 1 / MAX_MITRE));
    along += point.distanceTo(before);
    const local = point.clone().sub(points[0]);
    positions.set([...local, ...local], 6 * i);
    outwards.set([-left.x, -left.y, 0, left.x, left.y, 0], 6 * i);
    coords.set([along, -1, along, 1], 4 * i);
  }
  return geometryOf(positions, outwards, coords);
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
    color: ColorRepresentation,
    opacity: number,
    size: Vector3,
  ): [Mesh<BufferGeometry, ShaderMaterial>, Overlay] {
    const { r, g, b } = new Color(color);
    const material = this.#materials.createOverlay(isMarker, {
      color: { value: new Vector4(r, g, b, opacity) },
      size: { value: size },
      isPointed: { value: 0 },
    });
    const mesh = new Mesh(geometry, material);
    mesh.frustumCulled = false;
    // Markers come after lines, and each in the order it was added.
    mesh.renderOrder = (isMarker ? -0.4 : -0.8) + 1e-9 * this.#order++;
    const overlay: Overlay = {
      remove: (): void => {
        if (!this.#live.delete(overlay)) return;
        mesh.removeFromParent();
        geometry.dispose();
        material.dispose();
        this.#onChange();
      },
    };
    this.#live.add(overlay);
    this.#frame.add(mesh);
    this.#onChange();
    return [mesh, overlay];
  }

  addLine(
    xyz: ArrayLike<number>,
    { color = '#1f7fe0', opacity = 1, width = 0.3, minPixels = 3, chevrons = false }: LineOptions = {},
  ): Overlay {
    if (xyz?.length % 3 !== 0) throw invalidArgument("The points' length", 'a multiple of 3', xyz?.length);
    const points = Array.from(
      { length: xyz.length / 3 },
      (_, i) => new Vector3(finite('x', xyz[3 * i]), finite('y', xyz[3 * i + 1]), finite('z', xyz[3 * i + 2])),
    );
    const distinct = points.filter(
      (point, i) => !i || Math.hypot(point.x - points[i - 1].x, point.y - points[i - 1].y) > 1e-6,
    );
    const [mesh, overlay] = this.#add(
      ribbon(distinct),
      false,
      color,
      opacity,
      new Vector3(width, minPixels, LINE_LIFT),
    );
    mesh.material.uniforms.isPointed.value = Number(chevrons);
    if (points.length) mesh.position.subVectors(points[0], this.#origin);
    return overlay;
  }

  addMarker(
    at: Point & { heading?: number },
    { color = '#1f7fe0', size = 2, minPixels = 18 }: MarkerOptions = {},
  ): Marker {
    const corners = [-1, -1, 1, -1, -1, 1, 1, 1];
    const outwards = Float32Array.from({ length: 12 }, (_, i) =>
      i % 3 === 2 ? 0 : corners[2 * Math.floor(i / 3) + (i % 3)],
    );
    const placeOf = (to: Point): Vector3 =>
      new Vector3(finite('x', to?.x), finite('y', to.y), finite('z', to.z)).sub(this.#origin);
    placeOf(at); // a bad position must add nothing
    const [mesh, overlay] = this.#add(
      geometryOf(new Float32Array(12), outwards, new Float32Array(corners)),
      true,
      color,
      1,
      new Vector3(size, minPixels, MARKER_LIFT),
    );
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
