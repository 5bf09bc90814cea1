// Draws a navigation mesh by area, its obstacles, and a path.
import type { Point } from 'laneway';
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
import { addOwned } from '../../shell/kit/drawing.ts';
import type { Walk } from './walk.ts';

/** These come from Okabe and Ito's palette, which people with colour blindness can tell apart. */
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
/** The carriageway is tinted more faintly than the other areas, since there is so much of it. */
const ROAD_OPACITY = 0.25;
const AREA_OPACITY = 0.62;
/** The areas are drawn before their lines, and both before the path and its markers. */
const AREA_ORDER = -0.95;
const LINE_ORDER = -0.9;
/** The mesh is drawn this many metres too high, because Recast's polygons cut corners over kerbs. */
const LIFT = 0.12;

const OBSTACLE = '#d55e00';
const OBSTACLE_EDGE = '#4a2000';
const CYLINDER_SIDES = 32;
/** An obstacle's edge is drawn where its faces meet at more than this many degrees. */
const EDGE_DEGREES = 30;
/** A face's brightness is `ambient`, plus the dot product of its normal with x, y and z. */
const LIGHT = { ambient: 0.68, x: -0.1, y: -0.15, z: 0.32 };

/** The path is drawn this many metres above the mesh. */
const PATH_LIFT = 0.1;
const PATH = { width: 0.35, minPixels: 5 };
const MARKER = { size: 0.6, minPixels: 14 };
const COLORS = { start: '#1f7fe0', otherEnd: '#d55e00', path: '#0b4fa8', partialPath: '#d55e00' };

const geometryOf = (positions: Float32Array): BufferGeometry =>
  new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));

export function drawMesh(layer: MapLayer, mesh: NavMesh): Overlay {
  const { triangles, lines } = mesh.geometry();
  const group = new Group();
  for (const [area, color] of Object.entries(AREA_COLORS)) {
    const opacity = area === 'road' ? ROAD_OPACITY : AREA_OPACITY;
    const material = new MeshBasicMaterial({
      color,
      opacity,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      // The offset pulls the areas towards the camera, so that the road does not show through them from afar.
      polygonOffset: true,
      polygonOffsetFactor: -2,
      polygonOffsetUnits: -40,
    });
    group.add(Object.assign(new Mesh(geometryOf(triangles[area as NavArea]), material), { renderOrder: AREA_ORDER }));
  }
  for (const [kind, [color, opacity]] of Object.entries(LINES)) {
    const material = new LineBasicMaterial({ color, opacity, transparent: true, depthWrite: false });
    group.add(
      Object.assign(new LineSegments(geometryOf(lines[kind as keyof typeof LINES]), material), {
        renderOrder: LINE_ORDER,
      }),
    );
  }
  group.position.z = LIFT;
  return addOwned(layer, group, mesh.origin);
}

function drawObstacle(layer: MapLayer, obstacle: Obstacle): Overlay {
  const geometry =
    obstacle.shape === 'box'
      ? new BoxGeometry(obstacle.size.x, obstacle.size.y, obstacle.size.z).rotateZ(obstacle.heading ?? 0)
      : new CylinderGeometry(obstacle.radius, obstacle.radius, obstacle.height, CYLINDER_SIDES).rotateX(Math.PI / 2);
  // The scene has no lights, so the shade is in the vertices.
  const { normal } = geometry.attributes;
  const shades = new Float32Array(3 * normal.count).map((_, i) => {
    const at = Math.floor(i / 3);
    return LIGHT.ambient + LIGHT.x * normal.getX(at) + LIGHT.y * normal.getY(at) + LIGHT.z * normal.getZ(at);
  });
  geometry.setAttribute('color', new BufferAttribute(shades, 3));
  const body = new Mesh(
    geometry,
    new MeshBasicMaterial({
      color: OBSTACLE,
      vertexColors: true,
      // The offset pushes the faces back, so that their edges show.
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    }),
  );
  return addOwned(
    layer,
    body.add(
      new LineSegments(new EdgesGeometry(geometry, EDGE_DEGREES), new LineBasicMaterial({ color: OBSTACLE_EDGE })),
    ),
    obstacle.center,
  );
}

export function drawMarker(layer: MapLayer, at: Point, color: string = COLORS.otherEnd): Overlay {
  return layer.addMarker(at, { ...MARKER, color });
}

/** Draws what stays on the map without the card. A mesh that takes no obstacles shows none. */
export function drawResults(layer: MapLayer, { built, obstacles, ends, outcome }: Walk): Overlay[] {
  const found = outcome?.kind === 'tooFar' ? undefined : outcome;
  const raised = found?.path.points.map((value, i) => (i % 3 === 2 ? value + PATH_LIFT : value));
  const color = found?.path.complete ? COLORS.path : COLORS.partialPath;
  return [
    ...(built && built.mesh.mode !== 'dynamic' ? [] : obstacles).map((obstacle) => drawObstacle(layer, obstacle)),
    ...(found?.ends ?? ends).map((at, i) => drawMarker(layer, at, i ? COLORS.otherEnd : COLORS.start)),
    ...(raised?.length ? [layer.addLine(raised, { ...PATH, color })] : []),
  ];
}
