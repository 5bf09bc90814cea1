// Draws one set of actors with their models: those in view, with one call for each model.
import { Box3, type BufferGeometry, type Camera, type Ray, type ShaderMaterial, Vector3 } from 'three';
import { ACTOR_FLOATS, ACTOR_ORDER, type Batch, createBatch, disposeBatch } from '../../actor-batch.ts';
import type { Actors } from '../../actors.ts';
import type { LateHost } from '../../late-parts.ts';
import { NIGHT_LAMPS } from './lamps.ts';
import { chooseLevels, type Demand } from './levels.ts';
import { BEAM_METRES, type Model } from './model.ts';
import { type Entry, hasLamps, modelOf, MOTION_AT, Roster, SIZE_AT } from './roster.ts';
import type { Shading } from './shading.ts';
import { beamGeometry } from './stock.ts';

/** `share` says how far the actors have glided, and `finest` is the finest level of a stock model. */
export type Moment = { share: number; isNight: boolean; isFlashOn: boolean; finest: number; hasBeams: boolean };
/**
 * A label points at `top`, in map coordinates, above an actor that stands at the height `foot`. A CSS pixel covers `pixel`
 * metres there, and the actor `shown` pixels.
 */
export type Labelled = { entry: Entry; top: Vector3; foot: number; pixel: number; shown: number };

/** An own model has materials. There is a batch for each geometry, and one for picks. `levels` has each view's last. */
type Kit = {
  materials?: ShaderMaterial[];
  batches: Map<BufferGeometry, Batch>;
  picked?: Batch;
  levels: WeakMap<Camera, number>;
};

/** A shadow and a highlight's ring reach this many metres, and one height, beyond the actor. */
const GROUND_REACH = 1;
/** A vehicle that is shorter on screen, in CSS pixels, shows neither its flashes nor its beam. */
const LAMP_PIXELS = 8;
/** The distance that the wheels have rolled starts again after these metres, so that a float keeps it exact. */
const ROLL_METRES = 8192;

const box = new Box3();
const centre = new Vector3();

export class Fleet {
  /** These actors in the last view have labels. */
  labelled: Labelled[] = [];
  /** A lamp flashes in the last view. */
  isFlashing: boolean = false;
  readonly #actors: Actors;
  readonly #host: LateHost;
  readonly #shading: Shading;
  readonly #roster: Roster;
  readonly #isEgo: boolean;
  readonly #kits: Map<Model, Kit> = new Map();
  #groups: Map<Model, Entry[]> = new Map();
  /** The groups were made while the user had these models. */
  #ownModels: Model[] = [];
  #beams?: Batch;
  #beamMaterial?: ShaderMaterial;
  #moment: Moment = { share: 1, isNight: false, isFlashOn: false, finest: 0, hasBeams: false };

  constructor(actors: Actors, host: LateHost, shading: Shading) {
    this.#actors = actors;
    this.#host = host;
    this.#shading = shading;
    this.#roster = new Roster(actors);
    this.#isEgo = actors === host.ego.actors;
    actors.partsAlong = (ray): Batch[] => this.#partsAlong(ray);
    if (actors.boxes) actors.boxes.mesh.visible = false;
  }

  /** Sorts the actors by model, if they or the models have changed. */
  #refresh(): void {
    const { byKind } = this.#host.models;
    const own = [...byKind.values()];
    const isSame = own.length === this.#ownModels.length && own.every((model, i) => model === this.#ownModels[i]);
    if (!this.#roster.refresh() && isSame) return;
    for (const model of this.#ownModels) if (!own.includes(model)) this.#dropKit(model);
    this.#ownModels = own;
    this.#groups = new Map();
    for (const entry of this.#roster.entries) {
      const model = (this.#isEgo && byKind.get('ego')) || modelOf(entry, byKind);
      if (!this.#groups.get(model)?.push(entry)) this.#groups.set(model, [entry]);
    }
  }

  #kitOf(model: Model): Kit {
    const kit = this.#kits.get(model) ?? {
      materials: model.surfaces?.map((surface) => this.#shading.createSurface(surface)),
      batches: new Map<BufferGeometry, Batch>(),
      levels: new WeakMap(),
    };
    this.#kits.set(model, kit);
    return kit;
  }

  #dropKit(model: Model): void {
    const { materials = [], batches, picked } = this.#kits.get(model) ?? {};
    for (const batch of [...(batches?.values() ?? []), picked]) disposeBatch(batch);
    for (const material of materials) material.dispose();
    this.#kits.delete(model);
  }

  /** Sets `centre` to where the actor has glided, and gives its length, width or height, whichever is greatest. */
  #locate({ index }: Entry, floats: ArrayLike<number>): number {
    const { poses } = this.#actors;
    const at = 8 * index;
    const size = ACTOR_FLOATS * index + SIZE_AT;
    const { share } = this.#moment;
    centre.set(
      poses[at] + share * (poses[at + 4] - poses[at]),
      poses[at + 1] + share * (poses[at + 5] - poses[at + 1]),
      poses[at + 2] + share * (poses[at + 6] - poses[at + 2]),
    );
    return Math.max(floats[size], floats[size + 1], floats[size + 2]);
  }

  /** Gives a batch that holds these actors: the old one, if it has the room. */
  #filled(old: Batch | undefined, entries: readonly Entry[], create: () => Batch): Batch {
    const batch = old && old.keys.count >= entries.length ? old : create();
    if (batch !== old) disposeBatch(old);
    const { mesh, geometry, floats, keys } = batch;
    const { poses, boxes, origin, options } = this.#actors;
    const { share, isNight, isFlashOn } = this.#moment;
    const source = boxes?.floats.array ?? [];
    const { array } = floats;
    for (const [slot, { index, kind, gait, steady, flashing, mark }] of entries.entries()) {
      const at = ACTOR_FLOATS * slot;
      const pose = 8 * index;
      const heading = poses[pose + 7];
      const glide =
        (poses[pose + 4] - poses[pose]) * Math.cos(heading) + (poses[pose + 5] - poses[pose + 1]) * Math.sin(heading);
      for (let i = 0; i < MOTION_AT; i++) array[at + i] = source[ACTOR_FLOATS * index + i];
      array[at + MOTION_AT] = (gait.travelled - (1 - share) * glide) % ROLL_METRES;
      array[at + MOTION_AT + 1] = kind === 'pedestrian' ? gait.stride : gait.steering;
      array[at + MOTION_AT + 2] = mark;
      array[at + MOTION_AT + 3] = ((steady | (isNight ? NIGHT_LAMPS : 0)) & ~flashing) | (isFlashOn ? flashing : 0);
      keys.array[slot] = options.firstKey && options.firstKey + index;
    }
    geometry.instanceCount = entries.length;
    floats.needsUpdate = keys.needsUpdate = mesh.visible = true;
    mesh.position.subVectors(origin, this.#host.placement.origin);
    return batch;
  }

  #show(model: Model, level: number, entries: readonly Entry[], camera: Camera): void {
    const { batches, materials, levels } = this.#kitOf(model);
    levels.set(camera, level);
    const { geometry, start, count } = model.level(level);
    const batch = this.#filled(batches.get(geometry), entries, () => {
      const made = createBatch(geometry, materials ?? this.#shading.stock, entries.length);
      this.#host.placement.frame.add(made.mesh);
      this.#actors.options.onMesh?.(made.mesh);
      return made;
    });
    batch.geometry.setDrawRange(start, count);
    batches.set(geometry, batch);
  }

  #showBeams(entries: readonly Entry[]): void {
    this.#beams = this.#filled(this.#beams, entries, () => {
      const batch = createBatch(beamGeometry(), (this.#beamMaterial ??= this.#shading.createBeams()), entries.length);
      // Without a program it is in no pick, and in no image of depth or lane ids.
      Object.assign(batch.mesh, { name: 'beams', userData: {}, renderOrder: ACTOR_ORDER - 0.01 });
      this.#host.placement.frame.add(batch.mesh);
      return batch;
    });
  }

  /** Finds those of a model's actors that are in view, and notes their labels, flashes and beams. */
  #survey(model: Model, entries: readonly Entry[], beaming: Entry[], camera: Camera): Demand & { seen: Entry[] } {
    const { viewpoint } = this.#host;
    const floats = this.#actors.boxes?.floats.array ?? [];
    const seen: Entry[] = [];
    let pixels = 0;
    for (const entry of entries) {
      const size = this.#locate(entry, floats);
      const height = floats[ACTOR_FLOATS * entry.index + SIZE_AT + 2];
      const pixel = viewpoint.pixelAt(box.set(centre, centre));
      const growth = Math.max((this.#actors.options.minPixels * pixel) / size, 1);
      const shown = (growth * size) / pixel;
      const isNear = shown >= LAMP_PIXELS;
      if (viewpoint.sees(box.expandByScalar(growth * (0.5 * size + height + GROUND_REACH)))) {
        seen.push(entry);
        pixels = Math.max(pixels, shown);
        this.isFlashing ||= isNear && entry.flashing > 0;
        if (`${entry.actor.label ?? ''}`)
          this.labelled.push({
            entry,
            top: centre.clone().setZ(centre.z + growth * height),
            foot: centre.z,
            pixel,
            shown,
          });
      }
      const hasBeam =
        this.#moment.hasBeams && isNear && growth === 1 && hasLamps(entry.kind) && entry.kind !== 'cyclist';
      if (hasBeam && viewpoint.sees(box.expandByScalar(BEAM_METRES))) beaming.push(entry);
    }
    return { model, seen, count: seen.length, pixels, level: 0, before: this.#kitOf(model).levels.get(camera) ?? 0 };
  }

  /** Shows what the layer's viewpoint sees. */
  update(moment: Moment, camera: Camera): void {
    this.#moment = moment;
    this.#refresh();
    this.labelled = [];
    this.isFlashing = false;
    for (const batch of [this.#beams, ...[...this.#kits.values()].flatMap(({ batches }) => [...batches.values()])])
      if (batch) batch.mesh.visible = false;
    const beaming: Entry[] = [];
    const demands = Array.from(this.#groups, ([model, entries]) =>
      this.#survey(model, entries, beaming, camera),
    ).filter(({ count }) => count);
    chooseLevels(demands, moment.finest);
    for (const { model, level, seen } of demands) this.#show(model, level, seen, camera);
    if (beaming.length) this.#showBeams(beaming);
  }

  /** A pick meets the finest models, in view or not. */
  #partsAlong(ray: Ray): Batch[] {
    this.#refresh();
    this.#moment = { ...this.#moment, share: this.#host.materials.frame.z };
    const floats = this.#actors.boxes?.floats.array ?? [];
    return [...this.#groups].flatMap(([model, entries]) => {
      const bounds = new Box3();
      const near = entries.filter((entry) => {
        const reach = 1.5 * this.#locate(entry, floats);
        return (
          ray.distanceSqToPoint(centre) < reach ** 2 && bounds.union(box.set(centre, centre).expandByScalar(reach))
        );
      });
      if (!near.length) return [];
      const kit = this.#kitOf(model);
      const { geometry, start, count } = model.level(0);
      kit.picked = this.#filled(kit.picked, near, () => createBatch(geometry, this.#shading.stock, near.length));
      kit.picked.geometry.setDrawRange(start, count);
      kit.picked.box.copy(bounds);
      return [kit.picked];
    });
  }

  dispose(): void {
    for (const model of this.#kits.keys()) this.#dropKit(model);
    disposeBatch(this.#beams);
    this.#beamMaterial?.dispose();
  }
}
