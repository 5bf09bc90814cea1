// Shows the embankments, decks and piers of raised roads. They are built for each square of a grid as it comes into view.
import { Box3, BufferAttribute, BufferGeometry, Color, Mesh, type ShaderMaterial, Vector3 } from 'three';
import fragment from '../../../../shaders/late/support.frag.glsl';
import vertex from '../../../../shaders/late/support.vert.glsl';
import { LanewayError } from '../../../core/errors.ts';
import { MATERIAL_NAMES } from '../../../core/looks.ts';
import type { SupportMesh } from '../../../supports/supports.ts';
import type { LateHost } from '../../late-parts.ts';
import { lookOf } from '../look.ts';

/** A square without a mesh has no raised road. */
type Square = { box: Box3; built?: SupportMesh; mesh?: Mesh };

/** A square is one draw call, and its side is this many metres. */
const SIDE = 1024;
/** A square is left out where a CSS pixel covers more than this many metres. */
const MAX_PIXEL = 2;
/** A map whose heights differ by fewer metres than this has nothing raised, and never fetches the module. */
const MIN_RELIEF = 1;
/** A cell's roads lie within this many metres of its origin, although its objects may reach further. */
const CELL_REACH = 4096;
/** Beyond this many squares, the oldest of those that are out of view go. */
const MAX_SQUARES = 48;

/** The first two are values of xodr_support_finish. */
const DEFINES = { CONCRETE: 0, TOE: 2, MATERIAL_CONCRETE: MATERIAL_NAMES.indexOf('concrete') };

function geometryOf({ positions, normals, indices }: SupportMesh): BufferGeometry {
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('facing', new BufferAttribute(normals, 4))
    .setAttribute('key', new BufferAttribute(new Uint32Array(positions.length / 3), 1))
    .setIndex(new BufferAttribute(indices, 1));
}

export class Supports {
  busy?: Promise<void>;
  readonly #host: LateHost;
  readonly #bounds: Box3;
  readonly #squares: Map<string, Square> = new Map();
  readonly #bank: Color = new Color();
  readonly #land: Color = new Color();
  readonly #material: ShaderMaterial;
  /** This is set once nothing more is to be built: for a flat map, after a failure, and after disposal. */
  #isStopped: boolean;

  constructor(host: LateHost) {
    const { min, max } = host.map.bounds;
    this.#host = host;
    this.#bounds = new Box3(new Vector3().copy(min), new Vector3().copy(max));
    this.#isStopped = max.z - min.z < MIN_RELIEF;
    this.#material = host.materials.createOverlay([vertex, fragment, { defines: DEFINES }], {
      bank: { value: this.#bank },
      land: { value: this.#land },
    });
  }

  onStyle(): void {
    const { bank, ground } = lookOf(this.#host.style).scenery;
    this.#bank.set(bank);
    this.#land.set(ground);
  }

  #isInView(box: Box3): boolean {
    const { viewpoint } = this.#host;
    return viewpoint.sees(box) && viewpoint.pixelAt(box) <= MAX_PIXEL;
  }

  /** Gives the nearest square that lies under a shown cell, is in view, and has yet to be built. */
  #nextWanted(): [name: string, box: Box3] | undefined {
    const { cells, viewpoint } = this.#host;
    const { min, max } = this.#bounds;
    let wanted: [string, Box3] | undefined;
    for (const { view, box, hasRibbons } of cells.nodes) {
      if (!view?.group.visible || hasRibbons) continue;
      const [[west, east], [south, north]] = (['x', 'y'] as const).map((axis) =>
        [
          Math.max(box.min[axis], min[axis], view.origin[axis] - CELL_REACH),
          Math.min(box.max[axis], max[axis], view.origin[axis] + CELL_REACH),
        ].map((value) => Math.floor((value - min[axis]) / SIDE)),
      );
      for (let row = south; row <= north; row++) {
        for (let column = west; column <= east; column++) {
          if (this.#squares.has(`${column} ${row}`)) continue;
          const corner = new Vector3(min.x + SIDE * column, min.y + SIDE * row, min.z);
          const square = new Box3(corner, new Vector3(corner.x + SIDE, corner.y + SIDE, max.z));
          if (this.#isInView(square) && (!wanted || viewpoint.pixelAt(square) < viewpoint.pixelAt(wanted[1])))
            wanted = [`${column} ${row}`, square];
        }
      }
    }
    return wanted;
  }

  async #build(name: string, region: Box3): Promise<void> {
    const { engine, placement } = this.#host;
    const { meshSupports } = await import('../../../supports/supports.ts').catch((cause: unknown): never => {
      throw new LanewayError(
        'engine-unavailable',
        'The code for picking, signs, vehicles and scenery could not be fetched.',
        {
          cause,
        },
      );
    });
    if (this.#isStopped || engine.isDisposed) return;
    const built = await meshSupports(engine.instance, region);
    if (this.#isStopped) return;
    const square: Square = { box: region };
    this.#squares.set(name, square);
    if (!built.indices.length) return;
    // The mesh names no program, so picks and the captures of depth and lane ids leave it out.
    const mesh = new Mesh(geometryOf(built), this.#material);
    Object.assign(mesh, { name: 'supports', frustumCulled: false, visible: false, raycast: (): void => {} });
    mesh.position.subVectors(region.min, placement.origin);
    placement.frame.add(mesh);
    mesh.updateMatrixWorld();
    Object.assign(square, { built, mesh, box: new Box3().setFromArray(built.positions).translate(region.min) });
  }

  #startNext(): void {
    const { engine, onChange, onError } = this.#host;
    const wanted = this.busy || this.#isStopped || engine.isDisposed ? undefined : this.#nextWanted();
    if (!wanted) return;
    this.busy = this.#build(...wanted)
      .catch((error: unknown): void => {
        if (!this.#isStopped) onError(error);
        this.#isStopped = true;
      })
      .finally((): void => {
        this.busy = undefined;
        onChange();
      });
  }

  #drop(name: string): void {
    const mesh = this.#squares.get(name)?.mesh;
    mesh?.removeFromParent().geometry.dispose();
    this.#squares.delete(name);
  }

  /** Low quality builds nothing new. It keeps what is there, or bridges would blink whenever a slow view moves. */
  update(): void {
    const { objects, quality } = this.#host.style;
    const holders = this.#squares.size ? this.#host.placement.frame.children : [];
    const hasTerrain = holders.some(({ children: [object] }) => object?.userData.isTerrain && object.visible);
    for (const [name, { box, built, mesh }] of this.#squares) {
      if (!built || !mesh) continue;
      const first = hasTerrain ? 0 : built.firstBridgeIndex;
      const end = hasTerrain ? built.firstEarthworkIndex : built.indices.length;
      mesh.geometry.setDrawRange(first, end - first);
      mesh.visible = objects && end > first && this.#isInView(box);
      if (this.#squares.size > MAX_SQUARES && !mesh.visible && this.#isFarOff(box)) this.#drop(name);
    }
    if (objects && quality !== 'low') this.#startNext();
  }

  /** A square that is this far off is not wanted again at once, whichever way the camera turns. */
  #isFarOff(box: Box3): boolean {
    const around = box.clone().expandByScalar(SIDE);
    around.min.z = Math.min(around.min.z, this.#bounds.min.z);
    around.max.z = Math.max(around.max.z, this.#bounds.max.z);
    return !this.#isInView(around);
  }

  dispose(): void {
    this.#isStopped = true;
    for (const name of this.#squares.keys()) this.#drop(name);
    this.#material.dispose();
  }
}
