// Chooses the tiles that some views need: the coarsest that are sharp, up to a limit on their number.
import { type Box3, type Camera, Frustum, type Matrix4, Vector3 } from 'three';
import { childrenOf, type Source, type Tile } from './source.ts';

/** All views together get at most this many tiles. Those that are most blurred are refined first. */
export const MAX_TILES = 64;

export type Measure = (tile: Tile) => { box: Box3; side: number } | undefined;
/** `blur` is the tile's size on screen, as a multiple of that at which it is sharp. It is 0 out of sight. */
type Candidate = { tile: Tile; blur: number };

export class View {
  readonly #frustum: Frustum = new Frustum();
  readonly #eye: Vector3;
  readonly #isPerspective: boolean;
  /** A metre covers this many CSS pixels: from a metre away, or everywhere for an orthographic camera. */
  readonly #scale: number;

  /** `height` is the viewport's, in CSS pixels. */
  constructor(camera: Camera, mapToScene: Matrix4, height: number) {
    const toView = camera.matrixWorldInverse.clone().multiply(mapToScene);
    this.#frustum.setFromProjectionMatrix(camera.projectionMatrix.clone().multiply(toView));
    this.#eye = new Vector3().setFromMatrixPosition(toView.invert());
    this.#isPerspective = camera.projectionMatrix.elements[11] !== 0;
    this.#scale = (camera.projectionMatrix.elements[5] * height) / 2;
  }

  /** Gives the CSS pixels that a metre of ground covers in the box, or 0 if that is out of sight. */
  scaleIn(box: Box3): number {
    if (!this.#frustum.intersectsBox(box)) return 0;
    if (!this.#isPerspective) return this.#scale;
    const distance = Math.max(box.distanceToPoint(this.#eye), 1);
    // A grazing view shortens the ground in one direction of two.
    const steepness = Math.min(Math.max(this.#eye.z - box.min.z, 1) / distance, 1);
    return (this.#scale * Math.sqrt(steepness)) / distance;
  }
}

/** The tiles that are largest on screen come first. */
export function chooseTiles(source: Source, measure: Measure, views: View[]): Tile[] {
  const seen = (tiles: Tile[]): Candidate[] =>
    tiles.flatMap((tile) => {
      const size = source.has(tile) && measure(tile);
      const blur = size
        ? (Math.max(...views.map((view) => view.scaleIn(size.box))) * size.side) / source.tilePixels
        : 0;
      return blur > 0 ? [{ tile, blur }] : [];
    });
  const chosen = seen(source.roots);
  for (;;) {
    chosen.sort((a, b) => b.blur - a.blur);
    const worst = chosen.findIndex(({ tile, blur }) => blur > Math.SQRT2 && tile.level < source.maxLevel);
    const children = worst < 0 ? [] : seen(childrenOf(chosen[worst].tile));
    if (worst < 0 || chosen.length + children.length - 1 > MAX_TILES) return chosen.map(({ tile }) => tile);
    chosen.splice(worst, 1, ...children);
  }
}
