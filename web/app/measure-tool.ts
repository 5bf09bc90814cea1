// Click points to measure the distance along them.
import type { Point } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Overlay } from 'laneway/three';
import { create, definitions } from './dom.ts';
import { t } from './language.ts';
import type { Tool } from './tool-card.ts';

const COLOR = '#d55e00';

export function measureTool(viewer: LanewayViewer): Tool {
  const points: Point[] = [];
  const result = create('div');
  const undo = create('button', t('Undo'));
  let overlays: Overlay[] = [];

  const refresh = (): void => {
    const { layer } = viewer;
    for (const overlay of overlays) overlay.remove();
    const line = points.flatMap(({ x, y, z }) => [x, y, z]);
    overlays =
      layer && points.length
        ? [
            layer.addLine(line, { color: COLOR, width: 0.02 }),
            ...points.map((point) => layer.addMarker(point, { color: COLOR, size: 0.05, minPixels: 12 })),
          ]
        : [];
    undo.hidden = !points.length;
    const legs = points.slice(1).map((to, i) => [to.x - points[i].x, to.y - points[i].y, to.z - points[i].z]);
    const total = (measure: (leg: number[]) => number): string =>
      `${legs.reduce((sum, leg) => sum + measure(leg), 0).toFixed(3)} m`;
    const rows = {
      Distance: total((leg) => Math.hypot(...leg)),
      'In plan': total(([x, y]) => Math.hypot(x, y)),
      Rise: total((leg) => leg[2]),
    };
    result.replaceChildren(
      legs.length
        ? create('dl', ...definitions(rows))
        : create('p', points.length ? t('Click the next point.') : t('Click the first point.')),
    );
  };

  undo.className = 'plain';
  undo.addEventListener('click', (): void => {
    points.pop();
    refresh();
  });
  refresh();
  return {
    title: t('Measure'),
    body: create('div', result, undo),
    onClick({ point }): void {
      if (point) points.push(point);
      refresh();
    },
    close(): void {
      points.length = 0;
      refresh();
    },
  };
}
