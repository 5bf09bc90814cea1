// Gives the nearest trees crowns of several lobes.
import { BufferAttribute, type BufferGeometry, SphereGeometry, Vector3 } from 'three';
import type { LateHost } from '../../late-parts.ts';
import { unitShape } from '../../shapes.ts';
import type { Part } from '../../tile-view.ts';

type Level = 'plain' | 'lobed';
type Shapes = { positions: Float32Array; normals: Float32Array; indices: Uint16Array; plainCount: number };

/** Each lobe is a ball with this x, y, z and radius. Together they about fill the unit shape. */
const LOBES = [
  [0.02, -0.02, 0.72, 0.28],
  [0, 0, 0.33, 0.33],
  [0.23, 0.06, 0.47, 0.27],
  [-0.04, 0.25, 0.52, 0.25],
  [-0.25, 0.03, 0.39, 0.25],
  [-0.1, -0.23, 0.53, 0.25],
  [0.15, -0.24, 0.31, 0.22],
];
const LOBE_SEGMENTS = [8, 5] as const;
/** A lobe's faces lie this far inside its ball at most, as a share of the radius. */
const LOBE_CORE = 0.9;
/** A lobe's normals lean by this share towards those of the whole crown, which softens the creases. */
const SOFTENING = 0.35;
/** Crowns are lobed where a CSS pixel covers fewer metres than this, as long as that adds no more triangles than this. */
const MAX_PIXEL = 0.2;
const MAX_ADDED_TRIANGLES = 32_000;

/** The plain crown comes first in the arrays, and the lobed one after it. */
function createShapes(): Shapes {
  const plain = unitShape('crown', false);
  const positions = [...plain.attributes.position.array];
  const normals = [...plain.attributes.normal.array];
  const indices = [...(plain.index?.array ?? [])];
  const plainCount = indices.length;
  const ball = new SphereGeometry(1, ...LOBE_SEGMENTS).rotateX(Math.PI / 2);
  const corners = [...(ball.index?.array ?? [])];
  const middle = new Vector3(0, 0, 0.5);
  const lobes = LOBES.map(([x, y, z, radius]) => ({ centre: new Vector3(x, y, z), radius }));
  for (const { centre, radius } of lobes) {
    const first = positions.length / 3;
    const points = Array.from({ length: ball.attributes.position.count }, (_, i): Vector3 => {
      const normal = new Vector3().fromBufferAttribute(ball.attributes.position, i);
      const point = centre.clone().addScaledVector(normal, radius);
      positions.push(...point.toArray());
      normals.push(...normal.lerp(point.clone().sub(middle).normalize(), SOFTENING).normalize().toArray());
      return point;
    });
    for (let at = 0; at < corners.length; at += 3) {
      const face = corners.slice(at, at + 3);
      const isHidden = lobes.some((other) =>
        face.every((corner) => points[corner].distanceTo(other.centre) < LOBE_CORE * other.radius),
      );
      if (!isHidden) indices.push(...face.map((corner) => first + corner));
    }
  }
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    indices: new Uint16Array(indices),
    plainCount,
  };
}

export class Crowns {
  readonly #host: LateHost;
  /** These geometries hold both crowns. */
  readonly #doubled: WeakSet<BufferGeometry> = new WeakSet();
  #shapes?: Shapes;

  constructor(host: LateHost) {
    this.#host = host;
  }

  #isCrown({ program, mesh: { geometry } }: Part): boolean {
    // No other unit shape has as many corners.
    return (
      program === 'solids' &&
      (this.#doubled.has(geometry) || geometry.index?.count === unitShape('crown', false).index?.count)
    );
  }

  #show(geometry: BufferGeometry, level: Level, { positions, normals, indices, plainCount }: Shapes): void {
    if (level === 'lobed' && !this.#doubled.has(geometry)) {
      this.#doubled.add(geometry);
      geometry.dispose(); // This frees the buffers that are replaced. The next frame uploads all again.
      geometry
        .deleteAttribute('uv')
        .setAttribute('position', new BufferAttribute(positions, 3))
        .setAttribute('normal', new BufferAttribute(normals, 3))
        .setIndex(new BufferAttribute(indices, 1));
    }
    if (level === 'lobed') geometry.setDrawRange(plainCount, Infinity);
    else geometry.setDrawRange(0, plainCount);
  }

  update(): void {
    const { cells, viewpoint, style } = this.#host;
    const parts = cells.nodes
      .flatMap(({ view }) => (view?.group.visible ? view.parts : []))
      .filter((part) => part.mesh.visible && this.#isCrown(part))
      .sort((a, b) => viewpoint.pixelAt(a.box) - viewpoint.pixelAt(b.box));
    let room = style.quality === 'low' ? 0 : MAX_ADDED_TRIANGLES;
    for (const { mesh, box } of parts) {
      const shapes = (this.#shapes ??= createShapes());
      const added = (mesh.geometry.attributes.key.count * (shapes.indices.length - 2 * shapes.plainCount)) / 3;
      const isLobed = added <= room && viewpoint.pixelAt(box) < MAX_PIXEL;
      if (isLobed) room -= added;
      this.#show(mesh.geometry, isLobed ? 'lobed' : 'plain', shapes);
    }
  }
}
