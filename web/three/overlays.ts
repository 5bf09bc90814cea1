// Lines and markers over the map, such as a route or a trace.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  Group,
  type Material,
  Mesh,
  type Object3D,
  type ShaderMaterial,
  Vector3,
  Vector4,
} from 'three';
import { checkedPoint, finite, having, isAbsent, optional, optionalAtLeast, optionsOf } from '../core/arguments.ts';
import type { Point } from '../core/index.ts';
import { checkedColor, checkedCount } from './checks.ts';
import { addGhost } from './ghost.ts';
import type { Materials } from './materials.ts';
import { Ribbon } from './ribbon.ts';
import type { Line, LineOptions, Marker, MarkerOptions, Overlay } from './types.ts';

// Above paint.
const LINE_LIFT = 0.1;
const MARKER_LIFT = 0.3;
/** It lies beyond either end of any line, in metres, and unlike Infinity it is safe in a shader. */
const ENDLESS = 1e9;
const USUAL_COLOR = '#1f7fe0';

type Drawn = Mesh<BufferGeometry, ShaderMaterial>;

function colorOf(color: ColorRepresentation | undefined): Color {
  return new Color(checkedColor('color', color ?? USUAL_COLOR));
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
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('outwards', new BufferAttribute(outwards, 3))
    .setAttribute('coords', new BufferAttribute(coords, 2))
    .setAttribute('key', new BufferAttribute(new Uint32Array(4 * points.length), 1))
    .setIndex(new BufferAttribute(indices, 1));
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
  ): [Drawn, Overlay] {
    const { r, g, b } = colorOf(color);
    const material = this.#materials.createOverlay(isMarker ? 'marker' : 'line', {
      color: { value: new Vector4(r, g, b, opacity) },
      size: { value: new Vector3(metres, minPixels, isMarker ? MARKER_LIFT : LINE_LIFT) },
      isPointed: { value: 0 },
      stretch: { value: new Vector3(-ENDLESS, ENDLESS, 0) },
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
      for (const part of [mesh, ...mesh.children]) if (part instanceof Mesh) (part.material as Material).dispose();
    });
    return [mesh, overlay];
  }

  addLine(xyz: ArrayLike<number>, options?: LineOptions): Line {
    const { color, opacity, width, minPixels, chevrons, showsThrough, colors, opacities } = optionsOf(options);
    const ribbon = new Ribbon(colorOf(color));
    ribbon.write(xyz, { colors, opacities });
    const [mesh, overlay] = this.#add(ribbon.geometry, false, color, optional('opacity', opacity, 1), [
      optional('width', width, 0.3),
      optional('minPixels', minPixels, 3),
    ]);
    const { uniforms } = mesh.material;
    uniforms.isPointed.value = chevrons ? 1 : 0;
    if (showsThrough)
      addGhost(mesh, this.#materials.createGhost('line', { ...uniforms, origin: { value: mesh.position } }));
    const place = (points: ArrayLike<number>): void => {
      if (points.length) mesh.position.fromArray(points).sub(this.#origin);
    };
    const stretch = uniforms.stretch.value as Vector3;
    const show = (from: number, to: number, fade: number): void => {
      if (stretch.x === from && stretch.y === to && stretch.z === fade) return;
      stretch.set(from, to, fade);
      this.#onChange();
    };
    place(xyz);
    return {
      ...overlay,
      startAt: (metres): void => show(finite('metres', metres), stretch.y, stretch.z),
      setStretch: (from, to, given): void =>
        show(
          finite('from', from),
          to === Infinity ? ENDLESS : finite('to', to),
          Math.min(optionalAtLeast('fade', optionsOf(given).fade, 0, 0), ENDLESS),
        ),
      setPoints: (points, given): void => {
        ribbon.write(points, optionsOf(given));
        place(points);
        this.#onChange();
      },
    };
  }

  addPoints(xyz: ArrayLike<number>, options?: MarkerOptions): Overlay {
    const { color, size, minPixels } = optionsOf(options);
    const points = Array.from({ length: checkedCount(xyz) }, (_, i) => new Vector3().fromArray(xyz, 3 * i));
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
