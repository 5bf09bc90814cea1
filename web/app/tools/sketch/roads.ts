// Makes a drawing's roads, and draws them.
import type { LanewayError } from 'laneway';
import { type Place, type Sketch, type SketchBridge, sketchRoads, type Terrain } from 'laneway/terrain';
import type { MapLayer, Overlay } from 'laneway/three';
import { BufferAttribute, BufferGeometry, Mesh, MeshBasicMaterial, type Texture } from 'three';
import { addOwned } from '../../shell/kit/drawing.ts';
import type { Drawing } from './drawing.ts';
import { ASPHALT } from './road-picture.ts';

/**
 * With a fault, `sketch` has only the roads that can be made, and `leftOut` has the indices of the others. Those, and the
 * roads of the sketch's crossings, count as in the drawing.
 */
export type Made = { sketch: Sketch; fault?: LanewayError & { position?: Place }; leftOut: number[] };

/** Makes only the roads with these indices. */
function sketchOf(terrain: Terrain, drawing: Drawing, indices: number[]): Sketch {
  const { lanes, laneWidth, pavementWidth, tileLength, junctions } = drawing;
  const bridges = drawing.bridges.flatMap((bridge): SketchBridge[] => {
    const [first, second] = bridge.roads.map((road) => indices.indexOf(road));
    return first < 0 || second < 0 ? [] : [{ ...bridge, roads: [first, second] }];
  });
  const sketch = sketchRoads(
    terrain,
    indices.map((road) => drawing.roads[road]),
    {
      lanes,
      laneWidth,
      pavementWidth,
      tileLength,
      junctions,
      bridges,
      geoReference: drawing.terrain.kind === 'file' ? drawing.terrain.geoReference : undefined,
    },
  );
  for (const crossing of sketch.crossings) crossing.roads = [indices[crossing.roads[0]], indices[crossing.roads[1]]];
  return sketch;
}

export function makeRoads(terrain: Terrain, drawing: Drawing): Made {
  const roads = drawing.roads.flatMap((points, road) => (points.length > 1 ? road : []));
  try {
    return { sketch: sketchOf(terrain, drawing, roads), leftOut: [] };
  } catch (fault) {
    // The roads are added one by one, and each that fails is left out.
    const sound: number[] = [];
    let sketch = sketchRoads(terrain, []);
    const leftOut: number[] = [];
    for (const road of roads) {
      try {
        sketch = sketchOf(terrain, drawing, [...sound, road]);
        sound.push(road);
      } catch {
        leftOut.push(road); // The first fault is the one that is shown.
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
