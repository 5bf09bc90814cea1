// Makes a drawing's roads, and draws them.
import type { LanewayError } from 'laneway';
import { type Place, type Sketch, sketchRoads, type Terrain } from 'laneway/terrain';
import type { MapLayer, Overlay } from 'laneway/three';
import { BufferAttribute, BufferGeometry, Mesh, MeshBasicMaterial, type Texture } from 'three';
import { addOwned } from '../../shell/kit/drawing.ts';
import type { Drawing } from './drawing.ts';
import { ASPHALT } from './road-picture.ts';

/** With a fault, `sketch` has only the roads that can be made, and `leftOut` has the indices of the others. */
export type Made = { sketch: Sketch; fault?: LanewayError & { position?: Place }; leftOut: number[] };

export function makeRoads(terrain: Terrain, drawing: Drawing): Made {
  const { lanes, laneWidth, pavementWidth, tileLength } = drawing;
  const options = {
    lanes,
    laneWidth,
    pavementWidth,
    tileLength,
    geoReference: drawing.terrain.kind === 'file' ? drawing.terrain.geoReference : undefined,
  };
  const roads = drawing.roads.filter((points) => points.length > 1);
  try {
    return { sketch: sketchRoads(terrain, roads, options), leftOut: [] };
  } catch (fault) {
    // The roads are added one by one, and each that fails is left out.
    let sound: Place[][] = [];
    let sketch = sketchRoads(terrain, []);
    const leftOut: number[] = [];
    for (const road of roads) {
      try {
        sketch = sketchRoads(terrain, [...sound, road], options);
        sound = [...sound, road];
      } catch {
        leftOut.push(drawing.roads.indexOf(road)); // The first fault is the one that is shown.
      }
    }
    return { sketch, fault: fault as Made['fault'], leftOut };
  }
}

export function drawRoads(
  layer: MapLayer,
  { mesh: { origin, positions, uvs, indices } }: Sketch,
  map: Texture | undefined,
): Overlay {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('uv', new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(indices, 1));
  return addOwned(
    layer,
    Object.assign(new Mesh(geometry, new MeshBasicMaterial(map ? { map } : { color: ASPHALT })), {
      frustumCulled: false,
    }),
    origin,
  );
}
