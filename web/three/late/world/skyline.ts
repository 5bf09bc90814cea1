// Raises the horizon behind roads that climb above the camera, which would otherwise run into the sky.
import { MathUtils, type Vector3 } from 'three';
import type { CellNode } from '../../cell-store.ts';
import type { TileView } from '../../tile-view.ts';

/** The horizon has a height in this many directions. */
export const COLUMNS = 48;

/** The highest point of the lanes stands for each square of this many metres. */
const SQUARE = 40;
/** A road counts fully between the middle two of these distances, in metres. A nearer one is a bridge overhead. */
const RANGE = [25, 110, 600, 900];
/** The horizon lies this many radians above a road, and never higher than the second. */
const CLEARANCE = 0.012;
const MAX_ANGLE = 0.3;
/** A hill's flanks reach this many columns to each side. */
const FLANK = 9;

export class Skyline {
  /** These are in radians, anticlockwise from +x. */
  readonly angles: Float32Array = new Float32Array(COLUMNS);
  readonly #samples: WeakMap<TileView, number[]> = new WeakMap();

  /** Gives x, y and z of some points on the view's lanes, relative to its origin. */
  #samplesOf(view: TileView): number[] {
    let samples = this.#samples.get(view);
    if (samples) return samples;
    const points = view.parts.find(({ content }) => content === 'lanes')?.mesh.geometry.attributes.position;
    if (!points) return [];
    const highest = new Map<number, number[]>();
    for (let i = 0; i < points.count; i++) {
      const square = Math.round(points.getX(i) / SQUARE) * 1e6 + Math.round(points.getY(i) / SQUARE);
      if (points.getZ(i) > (highest.get(square)?.[2] ?? -Infinity))
        highest.set(square, [points.getX(i), points.getY(i), points.getZ(i)]);
    }
    this.#samples.set(view, (samples = [...highest.values()].flat()));
    return samples;
  }

  #raise(x: number, y: number, rise: number): void {
    const distance = Math.hypot(x, y);
    const weight =
      MathUtils.smoothstep(distance, RANGE[0], RANGE[1]) * (1 - MathUtils.smoothstep(distance, RANGE[2], RANGE[3]));
    const steepness = rise / distance;
    const angle = weight * Math.min(steepness + Math.min(steepness, CLEARANCE), MAX_ANGLE);
    if (!(angle > 0)) return;
    const middle = (Math.atan2(y, x) / (2 * Math.PI) + 1) * COLUMNS;
    for (let column = Math.ceil(middle - FLANK); column < middle + FLANK; column++) {
      const height = angle * (1 - MathUtils.smoothstep(Math.abs(column - middle), 0, FLANK));
      this.angles[column % COLUMNS] = Math.max(this.angles[column % COLUMNS], height);
    }
  }

  /** Cells that are out of view count too, so that turning the camera moves no hill. */
  #visit(node: CellNode, eye: Vector3): void {
    const { box, children, view } = node;
    if (box.max.z <= eye.z || box.distanceToPoint(eye) > RANGE[3]) return;
    if (!view || children.some((child) => child.view)) {
      for (const child of children) this.#visit(child, eye);
      return;
    }
    const samples = this.#samplesOf(view);
    const { x, y, z } = view.origin;
    for (let at = 0; at < samples.length; at += 3) {
      const rise = z + samples[at + 2] - eye.z;
      if (rise > 0) this.#raise(x + samples[at] - eye.x, y + samples[at + 1] - eye.y, rise);
    }
  }

  /** `eye` is in map coordinates. */
  update([root]: readonly CellNode[], eye: Vector3): void {
    this.angles.fill(0);
    if (root) this.#visit(root, eye);
  }
}
