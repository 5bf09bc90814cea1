// Shows the lights' states on the road, as a plate across each lane at its stop line. All plates are one mesh.
import {
  Box3,
  BufferAttribute,
  type Color,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type IUniform,
  Mesh,
  type ShaderMaterial,
  Vector3,
} from 'three';
import fragment from '../../../../shaders/late/stop-line.frag.glsl';
import vertex from '../../../../shaders/late/stop-line.vert.glsl';
import type { RoadMap, Signal } from '../../../core/index.ts';
import { addGhost } from '../../ghost.ts';
import { type Materials, PAINT, type Recipe } from '../../materials.ts';
import type { Placement } from '../../placement.ts';
import { angleOf, aspectsOf, StopLines, stopsTraffic } from './stop-lines.ts';
import type { SignalState } from '../../types.ts';
import type { Viewpoint } from '../../viewpoint.ts';

/** The attributes `place` and `looks` of shaders/late/stop-line.vert.glsl take this many floats. */
const FLOATS = 8;
/** Plates have faded out where a CSS pixel covers this many metres, as in that shader. */
const MAX_PIXEL = 1.2;
/** A stop line lies within this many metres of its light, or of one of the light's references. */
const MAX_SETBACK = 250;
const MIN_WIDTH = 1.5;
/** Plates come after lines, and before actors. */
const RENDER_ORDER = -0.5;
const RECIPE: Recipe = [vertex, fragment, PAINT];

export class StopPlates {
  readonly #placement: Placement;
  readonly #lines: StopLines;
  readonly #geometry: InstancedBufferGeometry = new InstancedBufferGeometry();
  readonly #materials: ShaderMaterial[];
  readonly #mesh: Mesh;
  /** The lights whose stop lines have yet to come into view. A city has too many to look them all up at once. */
  readonly #unseen: Map<Signal, Box3> = new Map();
  #plates?: InstancedInterleavedBuffer;
  #states: ReadonlyMap<string, SignalState> = new Map();
  #isOutdated: boolean = false;

  constructor(map: RoadMap, placement: Placement, materials: Materials, colors: IUniform<Color[]>) {
    this.#placement = placement;
    this.#lines = new StopLines(map);
    const mesh = (this.#mesh = new Mesh(this.#geometry));
    const uniforms = { origin: { value: mesh.position }, plateColors: colors };
    const plain = materials.createOverlay(RECIPE, uniforms);
    const ghost = materials.createGhost(RECIPE, uniforms);
    this.#materials = [plain, ghost];
    Object.assign(mesh, { name: 'stop lines', material: plain, renderOrder: RENDER_ORDER });
    Object.assign(mesh, { visible: false, frustumCulled: false, raycast: (): void => {} });
    addGhost(mesh, ghost);
    this.#geometry.instanceCount = 0;
    placement.frame.add(mesh);
    for (const light of map.signals.filter(stopsTraffic)) {
      const places = [light, ...light.references].map(({ position }) => new Vector3().copy(position));
      this.#unseen.set(light, new Box3().setFromPoints(places).expandByScalar(MAX_SETBACK));
    }
  }

  setStates(states: ReadonlyMap<string, SignalState>): void {
    this.#isOutdated ||= states !== this.#states;
    this.#states = states;
  }

  /** WebGL cannot resize a buffer, so one that is too small is freed and replaced. */
  #roomFor(count: number): InstancedInterleavedBuffer {
    if (this.#plates && this.#plates.count >= count) return this.#plates;
    const plates = new InstancedInterleavedBuffer(new Float32Array(2 * FLOATS * count), FLOATS);
    this.#geometry.dispose();
    this.#geometry
      .setAttribute('position', new BufferAttribute(new Float32Array([0, -1, 0, 1, -1, 0, 0, 1, 0, 1, 1, 0]), 3))
      .setAttribute('key', new BufferAttribute(new Uint32Array(4), 1))
      .setAttribute('place', new InterleavedBufferAttribute(plates, 4, 0))
      .setAttribute('looks', new InterleavedBufferAttribute(plates, 4, 4))
      .setIndex([0, 1, 2, 1, 3, 2]);
    return (this.#plates = plates.setUsage(DynamicDrawUsage));
  }

  #write(): void {
    const [first] = this.#lines.list;
    const floats: number[] = [];
    for (const line of this.#lines.list) {
      const aspects = aspectsOf(line, this.#states);
      const width = Math.max(line.width, MIN_WIDTH) / aspects.length;
      for (const [index, aspect] of aspects.entries()) {
        floats.push(line.x - first.x, line.y - first.y, line.z - first.z, line.heading);
        floats.push(((aspects.length - 1) / 2 - index) * width, width, aspect.state, angleOf(aspect));
      }
    }
    this.#isOutdated = false;
    this.#geometry.instanceCount = floats.length / FLOATS;
    if (!floats.length) return;
    this.#roomFor(floats.length / FLOATS).set(floats, 0).needsUpdate = true;
    this.#mesh.position.subVectors(first, this.#placement.origin);
  }

  /** Call it before each render. */
  show(viewpoint: Viewpoint, isShown: boolean): void {
    for (const [light, box] of isShown && this.#states.size ? this.#unseen : []) {
      if (viewpoint.pixelAt(box) > MAX_PIXEL || !viewpoint.sees(box)) continue;
      this.#unseen.delete(light);
      this.#lines.add(light);
      this.#isOutdated = true;
    }
    if (this.#isOutdated) this.#write();
    this.#mesh.visible = isShown && this.#geometry.instanceCount > 0;
  }

  dispose(): void {
    this.#mesh.removeFromParent();
    for (const part of [this.#geometry, ...this.#materials]) part.dispose();
  }
}
