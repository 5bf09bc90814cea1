// Gives every material of a layer a last step in its vertex shader, which bends the map onto the street map.
import { type BufferGeometry, type IUniform, type Material, Matrix4, Vector2, Vector3 } from 'three';
import streetVertex from '../../shaders/street.vert.glsl';
import { POWERS } from './bend.ts';
import type { StreetView } from './street-view.ts';

/** Flattened things are drawn at the depth that they would have at this share of their height, */
const ORDER_SHARE = 0.1;
/** but no nearer than this share of the way to the camera, so that the street map's buildings still hide them. */
const MAX_ORDER_PULL = 0.1;

export class BentMaterials {
  readonly #uniforms: {
    streetViewToLocal: IUniform<Matrix4>;
    streetTerms: IUniform<Vector3[]>;
    streetStep: IUniform<number>;
    streetDrop: IUniform<Vector3>;
    streetOrder: IUniform<Vector2>;
  } = {
    streetViewToLocal: { value: new Matrix4() },
    streetTerms: { value: [] },
    streetStep: { value: 1 },
    streetDrop: { value: new Vector3() },
    streetOrder: { value: new Vector2() },
  };
  readonly #bent: WeakSet<Material> = new WeakSet();

  /** With the `heights` of what is in view, the map is pressed flat. */
  follow(view: StreetView, heights: { low: number; high: number } | undefined): void {
    const { streetViewToLocal, streetTerms, streetStep, streetDrop, streetOrder } = this.#uniforms;
    streetViewToLocal.value = view.viewToLocal;
    streetTerms.value = view.bend.terms;
    streetStep.value = view.bend.step;
    streetDrop.value.copy(view.up).multiplyScalar(heights ? -1 : 0);
    const pull = heights ? Math.min(ORDER_SHARE / view.eyeHeight, MAX_ORDER_PULL / (heights.high - heights.low)) : 0;
    streetOrder.value.set((heights?.low ?? 0) - view.anchor.z, pull);
  }

  /** Call it before the material draws this geometry. It does its work once for each material. */
  bend(material: Material, { attributes }: BufferGeometry): void {
    if (this.#bent.has(material)) return;
    this.#bent.add(material);
    const prepare = material.onBeforeCompile.bind(material);
    const key = material.customProgramCacheKey();
    // Actors are copies of a model, each on its way from one pose to another.
    const stands = 'from' in attributes && 'to' in attributes;
    const defines = { main: 'unbentMain', STREET_POWERS: POWERS, STREET_STANDS: Number(stands) };
    const head = Object.entries(defines)
      .map(([name, value]) => `#define ${name} ${value}\n`)
      .join('');
    material.onBeforeCompile = (shader, renderer): void => {
      prepare(shader, renderer);
      // A shader that projects nothing is given places on the screen.
      if (!/projectionMatrix|<project_vertex>/.test(shader.vertexShader)) return;
      Object.assign(shader.uniforms, this.#uniforms);
      shader.vertexShader = `${head}${shader.vertexShader}\n${streetVertex}`;
    };
    material.customProgramCacheKey = (): string => key + head;
    material.needsUpdate = true;
  }
}
