// Frees what a tool has drawn with three.js itself.
import type { MapLayer, Overlay } from 'laneway/three';
import type { Point } from 'laneway';
import type { Material, Mesh, Object3D } from 'three';

/** Adds an object as `addObject` does. Removing the overlay also disposes the object's geometries and materials. */
export function addOwned(layer: MapLayer, object: Object3D, origin: Point): Overlay {
  const overlay = layer.addObject(object, origin);
  return {
    remove(): void {
      overlay.remove();
      object.traverse((part): void => {
        const { geometry, material } = part as Partial<Mesh>;
        geometry?.dispose();
        (material as Material | undefined)?.dispose();
      });
    },
  };
}
