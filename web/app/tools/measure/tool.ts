// Click points to measure the distance along them. They stay on the map until they are cleared.
import type { Point } from 'laneway';
import type { Overlay } from 'laneway/three';
import { create, definitions } from '../../shell/dom.ts';
import { statusLine, textButton } from '../../shell/kit/fields.ts';
import type { CardPanel, Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { MAX_POINTS, onSurface, restorePoints, type Station, storePoints } from './measurement.ts';

const LINE = { color: '#d55e00', width: 0.02 };
const MARKER = { color: LINE.color, size: 0.05, minPixels: 12 };

function describe(points: Point[]): HTMLElement {
  if (points.length < 2) return create('p', t(points.length ? 'Click the next point.' : 'Click the first point.'));
  const legs = points
    .slice(1)
    .map(({ x, y, z }, i) => ({ x: x - points[i].x, y: y - points[i].y, z: z - points[i].z }));
  const total = (measure: (leg: Point) => number): string =>
    `${legs
      .reduce((sum, leg) => sum + measure(leg), 0)
      .toFixed(3)
      .replace('-0.000', '0.000')} m`;
  const rows = {
    Distance: total(({ x, y, z }) => Math.hypot(x, y, z)),
    'In plan': total(({ x, y }) => Math.hypot(x, y)),
    Rise: total(({ z }) => z),
  };
  return create('dl', ...definitions(rows, t));
}

export function createTool(shell: Shell): Tool {
  let points: Station[] = [];
  /** Undo brings these back after Clear, once the points that were clicked since are gone. */
  let cleared: Station[][] = [];
  let overlays: Overlay[] = [];

  const show = (next: Station[]): void => {
    const { layer } = shell.viewer;
    points = next;
    for (const overlay of overlays) overlay.remove();
    const line = points.flatMap(({ x, y, z }) => [x, y, z]);
    overlays =
      layer && points.length ? [layer.addLine(line, LINE), ...points.map((at) => layer.addMarker(at, MARKER))] : [];
    shell.showResult(points.length > 0);
  };

  const panel = (): CardPanel => {
    const result = create('div');
    const status = statusLine();
    const render = (): void => {
      result.replaceChildren(describe(points));
      status.textContent = points.length < MAX_POINTS ? '' : t('A measurement has at most {} points.', MAX_POINTS);
      clear.disabled = !points.length;
      actions.hidden = !points.length && !cleared.length;
    };
    const undo = textButton(t('Undo'), (): void => {
      show(points.length ? points.slice(0, -1) : (cleared.pop() ?? []));
      render();
    });
    const clear = textButton(t('Clear'), (): void => {
      cleared.push(points);
      show([]);
      render();
    });
    const actions = Object.assign(create('div', undo, clear), { className: 'row actions' });
    render();
    return {
      body: create('div', result, status, actions),
      onClick({ point, feature }): void {
        if (!point || points.length >= MAX_POINTS) return;
        show([...points, { x: point.x, y: point.y, z: point.z, isOnLane: feature?.type === 'lane' }]);
        render();
      },
      onReload: render,
      close(): void {},
    };
  };

  return {
    open: (): void => shell.showCard(panel),
    onMap(isReload): void {
      const { map } = shell.requireMap();
      cleared = isReload ? cleared.map((each) => onSurface(map, each)) : [];
      show(isReload ? onSurface(map, points) : []);
    },
    save: () => storePoints(points),
    restore: (saved): void => show(restorePoints(saved)),
  };
}
