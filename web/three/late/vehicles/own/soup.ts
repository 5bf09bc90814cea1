// Collects the vertices and triangles of a user's model.
import { BufferAttribute, BufferGeometry } from 'three';

/** These are the attributes that shaders/late/vehicle.vert.glsl reads of such a model, with their numbers of floats. */
export const SIZES = { position: 3, normal: 3, uv: 2, role: 1, pivot: 4, tint: 4, finish: 4 } as const;
export type Name = keyof typeof SIZES;
export const NAMES = Object.keys(SIZES) as Name[];

export class Soup {
  readonly indices: number[] = [];
  readonly #values: number[][] = NAMES.map(() => []);
  readonly #geometry: BufferGeometry = new BufferGeometry();
  #vertexCount: number = 0;
  #groupStart: number = 0;

  /** Gives the vertex's index. What is left out is 0. */
  addVertex(vertex: Partial<Record<Name, ArrayLike<number>>>): number {
    for (const [at, name] of NAMES.entries())
      for (let i = 0; i < SIZES[name]; i++) this.#values[at].push(vertex[name]?.[i] ?? 0);
    return this.#vertexCount++;
  }

  /** Makes a group of the triangles since the last one. */
  endGroup(): void {
    this.#geometry.addGroup(this.#groupStart, this.indices.length - this.#groupStart, this.#geometry.groups.length);
    this.#groupStart = this.indices.length;
  }

  finish(): BufferGeometry {
    for (const [at, name] of NAMES.entries())
      this.#geometry.setAttribute(name, new BufferAttribute(new Float32Array(this.#values[at]), SIZES[name]));
    return this.#geometry.setIndex(this.indices);
  }
}
