// Click points to measure the distance along them.
import type { Point } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Overlay } from 'laneway/three';
import { create, definitions } from '../../shell/dom.ts';
import type { CardPanel, Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';

const LINE = { color: '#d55e00', width: 0.02 };
const MARKER = { color: LINE.color, size: 0.05, minPixels: 12 };

function describe(points: Point[]): HTMLElement {
  if (points.length < 2) return create('p', t(points.length ? 'Click the next point.' : 'Click the first point.'));
  const legs = points
    .slice(1)
    .map(({ x, y, z }, i) => ({ x: x - points[i].x, y: y - points[i].y, z: z - points[i].z }));
  const total = (measure: (leg: Point) => number): string =>
    `${legs.reduce((sum, leg) => sum + measure(leg), 0).toFixed(3)} m`;
  const rows = {
    Distance: total(({ x, y, z }) => Math.hypot(x, y, z)),
    'In plan': total(({ x, y }) => Math.hypot(x, y)),
    Rise: total(({ z }) => z),
  };
  return create('dl', ...definitions(rows, t));
}

function measurePanel(viewer: LanewayViewer): CardPanel {
  const points: (Point & { isOnLane: boolean })[] = [];
  const result = create('div');
  const undo = Object.assign(create('button', t('Undo')), { className: 'plain' });
  let overlays: Overlay[] = [];

  const refresh = (): void => {
    const { layer } = viewer;
    for (const overlay of overlays) overlay.remove();
    const line = points.flatMap(({ x, y, z }) => [x, y, z]);
    overlays =
      layer && points.length ? [layer.addLine(line, LINE), ...points.map((at) => layer.addMarker(at, MARKER))] : [];
    undo.hidden = !points.length;
    result.replaceChildren(describe(points));
  };

  undo.addEventListener('click', (): void => {
    points.pop();
    refresh();
  });
  refresh();
  return {
    body: create('div', result, undo),
    onClick({ point, feature }): void {
      if (point) points.push({ x: point.x, y: point.y, z: point.z, isOnLane: feature?.type === 'lane' });
      refresh();
    },
    /** Each point stays where it is in plan. One that was put on a lane takes the height that the road has there now. */
    onReload(): void {
      const { map } = viewer;
      for (const point of points.filter(({ isOnLane }) => isOnLane)) {
        const position = map?.locate(point);
        if (map && position) point.z = map.lanePoint(position).z;
      }
      refresh();
    },
    close(): void {
      for (const overlay of overlays) overlay.remove();
    },
  };
}

export function createTool(shell: Shell): Tool {
  return { open: (): void => shell.showCard(() => measurePanel(shell.viewer)) };
}
