// A set of road users: where each stands and how it glides. They are drawn as boxes until late/vehicles takes over.
import { Color, type Mesh, type Ray, Vector3 } from 'three';
import type { Stance } from '../core/boundary.generated.ts';
import type { Engine } from '../core/engine.ts';
import { standOnRoad } from '../core/locate.ts';
import { ACTOR_FLOATS, type Batch, createBatch, disposeBatch } from './actor-batch.ts';
import { ACTOR_KINDS, kindOf } from './actor-list.ts';
import type { Materials } from './materials.ts';
import { Pace } from './pace.ts';
import type { Placement } from './placement.ts';
import { unitShape } from './shapes.ts';
import type { Part } from './tile-view.ts';
import type { Actor, ActorPose } from './types.ts';

export type ActorsOptions = {
  /** The key of the first actor; 0 if they cannot be picked. */
  firstKey: number;
  /** The least length on screen, in CSS pixels. */
  minPixels: number;
  /** Whether an actor glides to its next pose while they come as a stream. */
  glides: boolean;
  /** Whether it leans with the road under it. */
  leans: boolean;
  /** This is called with each new mesh that draws them. */
  onMesh?: (mesh: Mesh) => void;
};

/** An actor that moves further at once has been put somewhere else. */
export const MAX_GLIDE_METRES = 50;

const colors = new Map<string | number, number>();

export function hexOf(color: string | number): number {
  if (colors.size > 1000) colors.clear();
  if (!colors.has(color)) colors.set(color, new Color(color).getHex());
  return colors.get(color) ?? 0;
}

export class Actors {
  /** Their keys count up from `firstKey`. */
  list: readonly Actor[] = [];
  /** In map coordinates. It follows the actors, so that floats stay exact on a UTM map. */
  readonly origin: Vector3 = new Vector3();
  readonly options: ActorsOptions;
  /** This has a box for each actor, in the order of the list. */
  boxes?: Batch;
  /** For each actor: x, y, z and heading where its glide starts, then where it ends. */
  poses: Float64Array = new Float64Array();
  /** Whoever draws the actors in place of the boxes sets this. It gives what a pick along a ray must draw. */
  partsAlong?: (ray: Ray) => Part[];
  readonly #placement: Placement;
  readonly #materials: Materials;
  readonly #pace: Pace = new Pace();
  #indices: Map<Actor['id'], number> = new Map();
  /** A stream in which nobody moves needs no frames between its poses. */
  #isGliding: boolean = false;

  constructor(placement: Placement, materials: Materials, options: ActorsOptions) {
    this.#placement = placement;
    this.#materials = materials;
    this.options = options;
  }

  /** `earlier` has each actor's index in the list before, or -1 for a new one. */
  #nextPoses(earlier: readonly number[], placed: readonly Stance[]): Float64Array {
    const poses = new Float64Array(8 * placed.length);
    const before = this.poses;
    const share = this.#pace.share();
    const isStream = this.options.glides && this.#pace.beat();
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
    const earlier = list.map(({ id }) => this.#indices.get(id) ?? -1);
    const places = earlier.map((index) => (index < 0 ? undefined : new Vector3().fromArray(this.poses, 8 * index + 4)));
    const placed = standOnRoad(engine.instance, list, places);
    const poses = (this.poses = this.#nextPoses(earlier, placed));
    const { firstKey, minPixels, glides, leans, onMesh } = this.options;
    const origin = list.length ? this.origin.copy(placed[0].position).toArray() : [];
    this.list = list;
    this.#isGliding = poses.some((value, i) => i % 8 < 4 && value !== poses[i + 4]);
    this.#indices = new Map(list.map(({ id }, index) => [id, index]));
    if (list.length > (this.boxes?.keys.count ?? 0)) {
      disposeBatch(this.boxes);
      this.boxes = createBatch(unitShape('box', false), this.#materials.get('actors'), list.length);
      this.#placement.frame.add(this.boxes.mesh);
      onMesh?.(this.boxes.mesh);
    }
    if (!this.boxes) return;
    const { mesh, geometry, floats, keys, box } = this.boxes;
    const corner = new Vector3();
    let reach = 0;
    box.makeEmpty();
    for (const [index, actor] of list.entries()) {
      const [usualLength, usualWidth, usualHeight, usualColor] = ACTOR_KINDS[kindOf(actor)];
      const { length = usualLength, width = usualWidth, height = usualHeight, color = usualColor } = actor;
      const at = ACTOR_FLOATS * index;
      for (let i = 0; i < 8; i++) floats.array[at + i] = poses[8 * index + i] - (origin[i % 4] ?? 0);
      const slope = leans ? placed[index].slope : { x: 0, y: 0 };
      floats.array.set([length, width, height, hexOf(color), slope.x, slope.y, minPixels, Number(glides)], at + 8);
      keys.array[index] = firstKey && firstKey + index;
      box.expandByPoint(corner.fromArray(poses, 8 * index)).expandByPoint(corner.fromArray(poses, 8 * index + 4));
      reach = Math.max(reach, length, width, height);
    }
    box.expandByScalar(reach);
    geometry.instanceCount = list.length;
    floats.needsUpdate = keys.needsUpdate = true;
    mesh.visible = list.length > 0 && !this.partsAlong;
    mesh.position.subVectors(this.origin, this.#placement.origin);
  }

  /** How far along their glide the actors are now, from 0 to 1. */
  advance(): number {
    return this.#isGliding ? this.#pace.share() : 1;
  }

  /** Gives the place that an actor has glided to by now. */
  poseOf(id: Actor['id']): ActorPose | null {
    const index = this.#indices.get(id);
    if (index === undefined) return null;
    const pose = this.poses.subarray(8 * index);
    const left = 1 - this.advance();
    const [x, y, z, heading] = [0, 1, 2, 3].map((i) => pose[i + 4] + left * (pose[i] - pose[i + 4]));
    return { x, y, z, heading };
  }

  dispose(): void {
    disposeBatch(this.boxes);
    this.list = [];
  }
}
