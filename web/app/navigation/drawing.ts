// Draws a navigation mesh by area, and its obstacles.
import type { NavArea, NavGeometry, NavMesh, Obstacle } from 'laneway/nav';
import type { MapLayer, Overlay } from 'laneway/three';
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
} from 'three';
import { addOwned } from '../drawing.ts';

/** Okabe-Ito colours. */
export const AREA_COLORS: Record<NavArea, string> = {
  pavement: '#56b4e9',
  crosswalk: '#e69f00',
  road: '#cc79a7',
  grass: '#009e73',
  other: '#f0e442',
};
const LINES: Record<keyof NavGeometry['lines'], [color: string, opacity: number]> = {
  inner: ['#0b3d62', 0.2],
  tiles: ['#ffffff', 0.9],
  outline: ['#0b3d62', 0.85],
};
const [OBSTACLE, OBSTACLE_EDGE] = ['#d55e00', '#4a2000'];
/** Metres. Recast's polygons cut corners over kerbs. */
const LIFT = 0.12;

const geometryOf = (positions: Float32Array): BufferGeometry =>
  new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));

export function drawMesh(layer: MapLayer, mesh: NavMesh): Overlay {
  const [{ triangles, lines }, group] = [mesh.geometry(), new Group()];
  for (const [area, color] of Object.entries(AREA_COLORS)) {
    const opacity = area === 'road' ? 0.25 : 0.62;
    const material = new MeshBasicMaterial({
      color,
      opacity,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      polygonOffset: true,
      polygonOffsetFactor: -2,
      polygonOffsetUnits: -40,
    });
    group.add(Object.assign(new Mesh(geometryOf(triangles[area as NavArea]), material), { renderOrder: -0.95 }));
  }
  for (const [kind, [color, opacity]] of Object.entries(LINES)) {
    const material = new LineBasicMaterial({ color, opacity, transparent: true, depthWrite: false });
    group.add(
      Object.assign(new LineSegments(geometryOf(lines[kind as keyof typeof LINES]), material), { renderOrder: -0.9 }),
    );
  }
  group.position.z = LIFT;
  return addOwned(layer, group, mesh.origin);
}

export function drawObstacle(layer: MapLayer, obstacle: Obstacle): Overlay {
  const geometry =
    obstacle.shape === 'box'
      ? new BoxGeometry(obstacle.size.x, obstacle.size.y, obstacle.size.z).rotateZ(obstacle.heading ?? 0)
      : new CylinderGeometry(obstacle.radius, obstacle.radius, obstacle.height, 32).rotateX(Math.PI / 2);
  // The scene has no lights, so the shade is in the vertices.
  const { normal } = geometry.attributes;
  const shades = new Float32Array(3 * normal.count).map((_, i) => {
    const at = Math.floor(i / 3);
    return 0.68 + 0.32 * normal.getZ(at) - 0.1 * normal.getX(at) - 0.15 * normal.getY(at);
  });
  geometry.setAttribute('color', new BufferAttribute(shades, 3));
  const body = new Mesh(
    geometry,
    new MeshBasicMaterial({
      color: OBSTACLE,
      vertexColors: true,
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    }),
  );
  return addOwned(
    layer,
    body.add(new LineSegments(new EdgesGeometry(geometry, 30), new LineBasicMaterial({ color: OBSTACLE_EDGE }))),
    obstacle.center,
  );
}
