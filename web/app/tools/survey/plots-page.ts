// Plots the selected road's elevation, curvature and banking along s, and lists its geometry records.
import type { Road, RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Overlay } from 'laneway/three';
import Plot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { create, swatch } from '../../shell/dom.ts';
import type { Shell } from '../../shell/tool.ts';
import { type Phrase, t } from './chinese.ts';
import type { Page } from './page.ts';
import { RECORD_COLORS } from './reference-layer.ts';
import { linePoints, recordStretches, stationsBetween } from './road-line.ts';

/** A plot spans at least `least`, so that rounding errors on a plain road do not fill it. */
const PLOTS: { title: Phrase; least: number; decimals: number }[] = [
  { title: 'Elevation, m', least: 0.2, decimals: 3 },
  { title: 'Curvature, 1/m', least: 0.002, decimals: 5 },
  { title: 'Banking, %', least: 1, decimals: 2 },
];
const SAMPLES = 500;
const PLOT_HEIGHT = 110;
/** Curvature and banking are measured on the road itself, over this many metres. */
const PROBE = 1e-3;
const AXIS = { stroke: '#808a97', grid: { stroke: '#8882' }, ticks: { show: false }, font: '10px system-ui', gap: 2 };
const LINE = { color: '#1670cc', width: 0.5, minPixels: 5, chevrons: true, showsThrough: true };

/** Gives s and the three plots' values. Each record is sampled just inside both its ends, so that a jump shows as one. */
function profileOf(map: RoadMap, road: Road): number[][] {
  const at = (s: number, across: number = 0): ReturnType<RoadMap['roadPoint']> =>
    map.roadPoint({ road: road.id, s, t: across });
  const rows = recordStretches(road)
    .filter(({ from, to }) => to - from > 4 * PROBE)
    .flatMap(({ from, to }) => stationsBetween(from + 2 * PROBE, to - 2 * PROBE, road.length / SAMPLES))
    .map((s) => {
      const [left, right] = [at(s, PROBE), at(s, -PROBE)];
      const curvature = Math.sin(at(s + PROBE).heading - at(s - PROBE).heading) / (2 * PROBE);
      return [s, at(s).z, curvature, (100 * (left.z - right.z)) / Math.hypot(left.x - right.x, left.y - right.y)];
    });
  return [0, 1, 2, 3].map((column) => rows.map((values) => values[column]));
}

function selectedRoad({ selected }: LanewayViewer): string | undefined {
  if (selected?.type === 'lane') return selected.position.road;
  if (selected?.type === 'signal') return selected.signal.road;
  return selected?.type === 'object' ? selected.object.road : undefined;
}

function recordTable({ geometry }: Road): HTMLElement {
  const head = create('tr', ...[t('Record'), 's', t('Length'), t('Heading')].map((name) => create('th', name)));
  const rows = geometry.map(({ type, s, length, heading }) =>
    create(
      'tr',
      create('td', swatch(RECORD_COLORS[type], type)),
      ...[s, length, heading].map((value) => Object.assign(create('td', value.toFixed(3)), { className: 'number' })),
    ),
  );
  return create('table', create('thead', head), create('tbody', ...rows));
}

export function plotsPage(shell: Shell): Page {
  const { viewer } = shell;
  const { map, layer } = shell.requireMap();
  const body = Object.assign(create('div'), { className: 'scroller', tabIndex: 0 });
  let plots: Plot[] = [];
  let overlays: Overlay[] = [];
  let shown: string | undefined;

  const clear = (): void => {
    for (const plot of plots.splice(0)) plot.destroy();
    for (const overlay of overlays.splice(0)) overlay.remove();
  };
  const show = (road: Road): void => {
    clear();
    const [stations, ...columns] = profileOf(map, road);
    const marker = layer.addMarker(map.roadPoint({ road: road.id, s: 0, t: 0 }), {
      size: 2,
      minPixels: 18,
      color: '#d55e00',
    });
    overlays = [marker, ...(stations.length ? [layer.addLine(linePoints(map, road.id, stations), LINE)] : [])];
    body.replaceChildren(create('h2', t('Road {}', road.id), road.name && ` · ${road.name}`));
    plots = PLOTS.map(({ title, least, decimals }, index) => {
      const reading = create('output');
      const onCursor = ({ cursor: { idx } }: Plot): void => {
        if (typeof idx !== 'number') return;
        reading.textContent = `${Number(columns[index][idx].toFixed(decimals)) + 0} · s ${stations[idx].toFixed(1)}`;
        marker.moveTo(map.roadPoint({ road: road.id, s: stations[idx], t: 0 }));
      };
      const range = (_: Plot, min: number, max: number): [number, number] => {
        const half = 0.55 * Math.max(max - min, least);
        return [(min + max) / 2 - half, (min + max) / 2 + half];
      };
      const options: Plot.Options = {
        width: body.clientWidth || 1,
        height: PLOT_HEIGHT,
        legend: { show: false },
        cursor: { y: false, sync: { key: 'road' } },
        scales: { x: { time: false }, y: { range } },
        padding: [6, 10, 0, 0],
        axes: [
          { ...AXIS, size: 18 },
          { ...AXIS, size: 50, space: 22, values: (_, ticks) => ticks.map((tick) => Number(tick.toFixed(decimals))) },
        ],
        series: [{}, { stroke: '#2f8fe8', width: 1.5, points: { show: false } }],
        hooks: { setCursor: [onCursor] },
      };
      return new Plot(
        options,
        [stations, columns[index]],
        body.appendChild(create('figure', create('figcaption', t(title), reading))),
      );
    });
    body.append(recordTable(road));
  };
  /** The last road stays when the selection is let go. */
  const follow = (): void => {
    const id = selectedRoad(viewer);
    if (id !== undefined && id !== shown) show(map.road((shown = id)));
  };

  const sizeWatcher = new ResizeObserver((): void => {
    for (const plot of plots) if (body.clientWidth) plot.setSize({ width: body.clientWidth, height: PLOT_HEIGHT });
  });
  body.append(create('p', t('Click a road to see its elevation, curvature and banking.')));
  follow();
  sizeWatcher.observe(body);
  viewer.addEventListener('select', follow);
  return {
    body,
    close(): void {
      viewer.removeEventListener('select', follow);
      sizeWatcher.disconnect();
      clear();
    },
  };
}
