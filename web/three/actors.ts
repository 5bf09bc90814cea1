// A set of road users, drawn with one call for each kind.
import {
  Box3,
  Color,
  type Group,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  DynamicDrawUsage,
  Mesh,
  Vector3,
} from 'three';
import type { Stance } from '../core/boundary.generated.ts';
import type { Engine } from '../core/engine.ts';
import { standOnRoad } from '../core/locate.ts';
import { ACTOR_KINDS, type ActorKind, kindOf } from './actor-list.ts';
import { actorModel } from './actor-models.ts';
import type { Materials } from './materials.ts';
import { Pace } from './pace.ts';
import type { Part } from './tile-view.ts';
import type { Actor } from './types.ts';

export type ActorsOptions = {
  /** The key of the first actor; 0 if they cannot be picked. */
  firstKey: number;
  /** The least length on screen, in CSS pixels. */
  minPixels: number;
  /** Whether an actor glides to its next pose while they come as a stream. */
  glides: boolean;
  /** Whether it leans with the road under it. */
  leans: boolean;
};

/** The attributes of shaders/actor.vert.glsl, four floats each. */
const ATTRIBUTES = ['from', 'to', 'size', 'leaning'];
const FLOATS = 4 * ATTRIBUTES.length;
/** An actor that moves further at once has been put somewhere else. */
const MAX_GLIDE_METRES = 50;

const colors = new Map<string | number, number>();

function hexOf(color: string | number): number {
  if (colors.size > 1000) colors.clear();
  if (!colors.has(color)) colors.set(color, new Color(color).getHex());
  return colors.get(color) ?? 0;
}

type Batch = Part & {
  floats: InstancedInterleavedBuffer;
  keys: InstancedBufferAttribute;
  geometry: InstancedBufferGeometry;
};

export class Actors {
  /** Their keys count up from `firstKey`. */
  list: readonly Actor[] = [];
  /** In map coordinates. It follows the actors, so that floats stay exact on a UTM map. */
  readonly origin: Vector3 = new Vector3();
  readonly #batches: Map<ActorKind, Batch> = new Map();
  readonly #frame: Group;
  readonly #layerOrigin: Vector3;
  readonly #materials: Materials;
  readonly #options: ActorsOptions;
  readonly #pace: Pace = new Pace();
  /** For each actor: x, y, z and heading where its glide starts, then where it ends. */
  #poses: Float64Array = new Float64Array();

  constructor(frame: Group, layerOrigin: Vector3, materials: Materials, options: ActorsOptions) {
    this.#frame = frame;
    this.#layerOrigin = layerOrigin;
    this.#materials = materials;
    this.#options = options;
  }

  get parts(): Part[] {
    return [...this.#batches.values()].filter(({ mesh }) => mesh.visible);
  }

  /** With room for `count`. WebGL cannot resize a buffer, so one that is too small is replaced. */
  #batchFor(kind: ActorKind, count: number): Batch {
    const old = this.#batches.get(kind);
    if (old && old.keys.count >= count) return old;
    old?.mesh.removeFromParent();
    old?.geometry.dispose();
    const capacity = 2 ** Math.ceil(Math.log2(count));
    const floats = new InstancedInterleavedBuffer(new Float32Array(FLOATS * capacity), FLOATS).setUsage(
      DynamicDrawUsage,
    );
    const keys = new InstancedBufferAttribute(new Uint32Array(capacity), 1).setUsage(DynamicDrawUsage);
    const { attributes, index } = actorModel(kind);
    const geometry = Object.assign(new InstancedBufferGeometry(), { attributes, index }).setAttribute('key', keys);
    for (const [i, name] of ATTRIBUTES.entries())
      geometry.setAttribute(name, new InterleavedBufferAttribute(floats, 4, 4 * i));
    const mesh = new Mesh(geometry, this.#materials.get('actors'));
    Object.assign(mesh, { name: 'actors', frustumCulled: false, renderOrder: -0.2, raycast: (): void => {} });
    mesh.userData.program = 'actors';
    this.#frame.add(mesh);
    const batch: Batch = {
      mesh,
      geometry,
      floats,
      keys,
      program: 'actors',
      content: 'actors',
      box: new Box3(),
      maxPixel: Infinity,
    };
    this.#batches.set(kind, batch);
    return batch;
  }

  /** `earlier` has each actor's index in the list before, or -1 for a new one. */
  #nextPoses(earlier: readonly number[], placed: readonly Stance[]): Float64Array {
    const poses = new Float64Array(8 * placed.length);
    const before = this.#poses;
    const share = this.#pace.share();
    const isStream = this.#options.glides && this.#pace.beat();
    for (const [index, { position, heading }] of placed.entries()) {
      const at = 8 * index;
      const old = isStream ? 8 * earlier[index] : -1;
      poses[at] = poses[at + 4] = position.x;
      poses[at + 1] = poses[at + 5] = position.y;
      poses[at + 2] = poses[at + 6] = position.z;
      poses[at + 3] = poses[at + 7] = heading;
      if (old < 0 || Math.hypot(poses[at] - before[old + 4], poses[at + 1] - before[old + 5]) > MAX_GLIDE_METRES)
        continue;
      for (let i = 0; i < 4; i++) poses[at + i] = before[old + i] + share * (before[old + 4 + i] - before[old + i]);
      poses[at + 3] += 2 * Math.PI * Math.round((poses[at + 7] - poses[at + 3]) / (2 * Math.PI));
    }
    return poses;
  }

  /** Takes a list that checkedActors gave. */
  set(list: readonly Actor[], engine: Engine): void {
    const indices = new Map(this.list.map(({ id }, index) => [id, index]));
    const earlier = list.map(({ id }) => indices.get(id) ?? -1);
    const places = earlier.map((index) =>
      index < 0 ? undefined : new Vector3().fromArray(this.#poses, 8 * index + 4),
    );
    const placed = standOnRoad(engine.instance, list, places);
    const poses = (this.#poses = this.#nextPoses(earlier, placed));
    const { firstKey, minPixels, glides, leans } = this.#options;
    const origin = list.length ? this.origin.copy(placed[0].position).toArray() : [];
    const kinds = list.map(kindOf);
    const corner = new Vector3();
    this.list = list;
    for (const { mesh } of this.#batches.values()) mesh.visible = false;
    for (const kind of new Set(kinds)) {
      const count = kinds.reduce((sum, other) => sum + Number(other === kind), 0);
      const { mesh, geometry, floats, keys, box } = this.#batchFor(kind, count);
      const [usualLength, usualWidth, usualHeight, usualColor] = ACTOR_KINDS[kind];
      let slot = 0;
      let reach = 0;
      box.makeEmpty();
      for (const [index, actor] of list.entries()) {
        if (kinds[index] !== kind) continue;
        const { length = usualLength, width = usualWidth, height = usualHeight, color = usualColor } = actor;
        const at = FLOATS * slot;
        for (let i = 0; i < 8; i++) floats.array[at + i] = poses[8 * index + i] - (origin[i % 4] ?? 0);
        const slope = leans ? placed[index].slope : { x: 0, y: 0 };
        floats.array.set([length, width, height, hexOf(color), slope.x, slope.y, minPixels, Number(glides)], at + 8);
        keys.array[slot++] = firstKey && firstKey + index;
        box.expandByPoint(corner.fromArray(poses, 8 * index)).expandByPoint(corner.fromArray(poses, 8 * index + 4));
        reach = Math.max(reach, length, width, height);
      }
      box.expandByScalar(reach);
      geometry.instanceCount = count;
      floats.needsUpdate = keys.needsUpdate = mesh.visible = true;
      mesh.position.subVectors(this.origin, this.#layerOrigin);
    }
  }

  /** How far along their glide the actors are now, from 0 to 1. */
  advance(): number {
    return this.list.length ? this.#pace.share() : 1;
  }

  dispose(): void {
    for (const { mesh, geometry } of this.#batches.values()) {
      mesh.removeFromParent();
      geometry.dispose();
    }
    this.#batches.clear();
    this.list = [];
  }
}
