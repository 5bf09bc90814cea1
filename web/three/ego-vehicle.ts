// The user's own vehicle, which shows as a flat shape through whatever hides it.
import type { ShaderMaterial } from 'three';
import type { Engine } from '../core/engine.ts';
import { Actors } from './actors.ts';
import { addGhost } from './ghost.ts';
import type { Materials } from './materials.ts';
import type { Placement } from './placement.ts';
import type { Actor } from './types.ts';

// The ghost comes after the other actors, which may hide the ego too. It comes before the ego, or else the ego's far
// side would show through its near side.
const GHOST_ORDER = -0.19;
const EGO_ORDER = -0.18;

export class EgoVehicle {
  readonly actors: Actors;
  /** This is the colour that the user gave it, if any. */
  ownColor: Actor['color'];
  readonly #materials: Materials;
  readonly #ghost: ShaderMaterial;

  constructor(placement: Placement, materials: Materials) {
    this.#materials = materials;
    this.#ghost = materials.createGhost('ego', {});
    this.actors = new Actors(placement, materials, {
      firstKey: 0,
      minPixels: 26,
      glides: false,
      leans: true,
      onMesh: (mesh): void => {
        mesh.renderOrder = EGO_ORDER;
        addGhost(mesh, this.#ghost, GHOST_ORDER);
      },
    });
  }

  /** Takes a list that checkedActors gave, with one actor or none. */
  set(list: readonly Actor[], engine: Engine): void {
    this.actors.set(list, engine);
    this.#materials.setEgo(list.length ? this.actors.boxes?.mesh.position : undefined);
  }

  dispose(): void {
    this.actors.dispose();
    this.#ghost.dispose();
  }
}
