// Builds a navigation mesh for the map. Clicks find paths on it, and place and remove obstacles.
import type { Point, RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import { buildNavMesh, importNavMesh, type NavArea, type NavMesh, type NavOptions, type Obstacle } from 'laneway/nav';
import type { MapLayer, Overlay } from 'laneway/three';
import { messageOf } from '../../core/errors.ts';
import { create, download, swatch } from '../dom.ts';
import { choiceButtons, fileButton, form, row, statusLine, textButton } from '../fields.ts';
import type { Opener } from '../opening.ts';
import type { Tool } from '../tool-card.ts';
import { type Phrase, t } from './chinese.ts';
import { AREA_COLORS, drawMesh, drawObstacle } from './drawing.ts';
import { settingsFields } from './settings.ts';

type Action = 'Path' | 'Cylinder' | 'Wall' | 'Remove';
/** It outlasts the panel. */
type Work = { options: NavOptions; obstacles: Obstacle[]; ends: Point[] };

const PROMPTS: Record<Action, Phrase> = {
  Path: 'Click the start.',
  Cylinder: 'Click where it stands.',
  Wall: 'Click its two ends.',
  Remove: 'Click an obstacle.',
};
/** Of a larger map, this far around the view is built. */
const REACH = 400;
const [HEIGHT, RADIUS, THICKNESS, REMOVING_REACH] = [1.5, 1, 0.5, 3];

const works = new WeakMap<RoadMap, Work>();

function wallBetween(from: Point, to: Point): Obstacle {
  const size = {
    x: Math.max(Math.hypot(to.x - from.x, to.y - from.y), THICKNESS),
    y: THICKNESS,
    z: HEIGHT + Math.abs(to.z - from.z),
  };
  return {
    shape: 'box',
    center: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, z: Math.min(from.z, to.z) + size.z / 2 },
    size,
    heading: Math.atan2(to.y - from.y, to.x - from.x),
  };
}

/** Roughly, in plan. */
function distanceTo(obstacle: Obstacle, { x, y }: Point): number {
  const [dx, dy] = [x - obstacle.center.x, y - obstacle.center.y];
  if (obstacle.shape === 'cylinder') return Math.hypot(dx, dy) - obstacle.radius;
  const [cos, sin] = [Math.cos(obstacle.heading ?? 0), Math.sin(obstacle.heading ?? 0)];
  return Math.max(
    Math.abs(dx * cos + dy * sin) - obstacle.size.x / 2,
    Math.abs(dy * cos - dx * sin) - obstacle.size.y / 2,
  );
}

const isLarge = ({ bounds: { min, max } }: RoadMap): boolean => Math.max(max.x - min.x, max.y - min.y) > 2 * REACH;

class NavigationTool implements Tool {
  readonly title: string = t('Walking paths');
  readonly body: HTMLElement;
  readonly #viewer: LanewayViewer;
  readonly #map: RoadMap;
  readonly #layer: MapLayer;
  readonly #work: Work;
  readonly #status: HTMLElement = statusLine();
  readonly #report: HTMLElement = create('details');
  #mesh?: NavMesh;
  #building?: AbortController;
  #action: Action = 'Path';
  #wallStart?: Point;
  #drawn: Record<'mesh' | 'path', Overlay[]> = { mesh: [], path: [] };

  constructor(viewer: LanewayViewer, map: RoadMap, layer: MapLayer, fileName: string) {
    const { x, y } = viewer.getCamera()?.target ?? map.bounds.min;
    const maxDistance = isLarge(map) ? REACH : Infinity;
    const hasPavements = map.nearestLanes({ x, y }, { types: ['sidewalk', 'walking'], maxDistance }).length > 0;
    this.#viewer = viewer;
    this.#map = map;
    this.#layer = layer;
    this.#work = works.get(map) ?? {
      options: { carriageway: hasPavements ? 'forbidden' : 'costly' },
      obstacles: [],
      ends: [],
    };
    works.set(map, this.#work);
    const { elements, read } = settingsFields(this.#work.options);
    const actions = choiceButtons<Action>(
      { Path: t('Path'), Cylinder: t('Cylinder'), Wall: t('Wall'), Remove: t('Remove') },
      (action): void => {
        this.#action = action;
        this.#wallStart = undefined;
        this.#drawPath();
        this.#status.textContent = t(PROMPTS[action]);
      },
    );
    const legend = (['pavement', 'crosswalk', 'road', 'grass'] satisfies NavArea[]).map((area) =>
      swatch(AREA_COLORS[area], t(area)),
    );
    const save = (): void =>
      this.#mesh &&
      download(new Blob([this.#mesh.save()]), `${fileName}.${this.#mesh.mode === 'dynamic' ? 'tset' : 'mset'}`);
    const buttons = row(
      textButton(t('Build'), (): void => this.#build(read()), 'primary'),
      textButton(t('Save'), save),
      fileButton(t('Open'), (file): void => this.#replace(async () => importNavMesh(await file.arrayBuffer()), [])),
    );
    this.body = form(
      actions,
      this.#status,
      Object.assign(create('div', ...legend), { className: 'legend' }),
      this.#report,
      create('details', create('summary', t('Settings')), ...elements),
      buttons,
    );
    this.#build(this.#work.options);
  }

  #build(options: NavOptions): void {
    const { x, y } = this.#viewer.getCamera()?.target ?? this.#map.bounds.min;
    const bounds = isLarge(this.#map)
      ? { min: { x: x - REACH, y: y - REACH }, max: { x: x + REACH, y: y + REACH } }
      : undefined;
    const onProgress: NavOptions['onProgress'] = ({ stage, loaded, total = 1 }): void =>
      void (this.#status.textContent = t('Building… {}%', stage === 'build' ? Math.floor((100 * loaded) / total) : 0));
    this.#work.options = options;
    this.#replace(
      (signal) => buildNavMesh(this.#map, { ...options, bounds, signal, onProgress }),
      this.#work.obstacles,
      bounds ? t('Built for {} m around the view.', REACH) : '',
    );
  }

  /** The mesh before stays if this one fails. */
  #replace(make: (signal: AbortSignal) => Promise<NavMesh>, obstacles: Obstacle[], note: string = ''): void {
    this.#building?.abort();
    const { signal } = (this.#building = new AbortController());
    const show = (mesh: NavMesh): void => {
      if (signal.aborted) return mesh.dispose();
      if (mesh.mode === 'dynamic') for (const obstacle of obstacles) mesh.addObstacle(obstacle);
      this.#mesh?.dispose();
      this.#mesh = mesh;
      const { polygons, tiles, times, warnings } = mesh.report;
      const total = Object.values(times).reduce((sum, ms) => sum + ms, 0);
      const stages = Object.entries(times).flatMap(([stage, ms]) => [
        create('dt', stage),
        create('dd', `${ms.toFixed(0)} ms`),
      ]);
      this.#report.replaceChildren(
        create('summary', t('{} polygons in {} tiles, {} ms', polygons, tiles, total.toFixed(0))),
        create('dl', ...stages),
      );
      this.#status.textContent = t(PROMPTS[this.#action]);
      this.#drawMesh();
      this.#status.append(` ${[note, ...warnings].join(' ')}`.trimEnd());
    };
    make(signal)
      .then(show)
      .catch((error: unknown): void => {
        if (!signal.aborted) this.#status.textContent = messageOf(error);
      });
  }

  #draw(kind: 'mesh' | 'path', overlays: Overlay[]): void {
    for (const overlay of this.#drawn[kind]) overlay.remove();
    this.#drawn[kind] = overlays;
  }

  #drawMesh(): void {
    if (!this.#mesh) return;
    const obstacles = [...this.#mesh.obstacles.values()];
    if (this.#mesh.mode === 'dynamic') this.#work.obstacles = obstacles;
    this.#draw('mesh', [
      drawMesh(this.#layer, this.#mesh),
      ...obstacles.map((obstacle) => drawObstacle(this.#layer, obstacle)),
    ]);
    this.#drawPath();
  }

  #drawPath(): void {
    const [layer, { ends }] = [this.#layer, this.#work];
    const path = ends.length === 2 ? this.#mesh?.findPath(ends[0], ends[1]) : undefined;
    const markers = [...ends, ...(this.#wallStart ? [this.#wallStart] : [])].map((at) =>
      layer.addMarker(at, { color: at === ends[0] ? '#1f7fe0' : '#d55e00', size: 0.6, minPixels: 14 }),
    );
    const raised = path?.points.map((value, i) => (i % 3 === 2 ? value + 0.1 : value)) ?? [];
    this.#draw('path', [
      ...markers,
      layer.addLine(raised, { color: path?.complete ? '#0b4fa8' : '#d55e00', width: 0.35, minPixels: 5 }),
    ]);
    if (ends.length === 1) this.#status.textContent = t('Click the goal.');
    else if (path?.complete) this.#status.textContent = t('{} m on foot.', path.length.toFixed(1));
    else if (path)
      this.#status.textContent = t(
        path.points.length
          ? 'The goal cannot be reached. The path ends as near as it gets.'
          : 'Nobody can stand near that start.',
      );
  }

  #act(mesh: NavMesh, point: Point): void {
    const [action, start, { ends }] = [this.#action, this.#wallStart, this.#work];
    this.#wallStart = action === 'Wall' && !start ? point : undefined;
    if (action === 'Path') {
      const on = mesh.nearestPoint(point, { maxDistance: 8 }) ?? point;
      this.#work.ends = ends.length === 1 ? [ends[0], on] : [on];
    }
    if (action === 'Path' || this.#wallStart) return this.#drawPath();
    if (action === 'Remove') {
      const nearest = [...mesh.obstacles].toSorted(([, a], [, b]) => distanceTo(a, point) - distanceTo(b, point)).at(0);
      if (nearest && distanceTo(nearest[1], point) < REMOVING_REACH) mesh.removeObstacle(nearest[0]);
    } else
      mesh.addObstacle(
        start
          ? wallBetween(start, point)
          : { shape: 'cylinder', center: { ...point, z: point.z + HEIGHT / 2 }, radius: RADIUS, height: HEIGHT },
      );
    this.#drawMesh();
  }

  readonly onClick: Tool['onClick'] = ({ point }): void => {
    try {
      if (point && this.#mesh) this.#act(this.#mesh, point);
    } catch (error) {
      this.#status.textContent = messageOf(error);
    }
  };

  readonly close = (): void => {
    this.#building?.abort();
    this.#draw('mesh', []);
    this.#draw('path', []);
    this.#mesh?.dispose();
  };
}

export function navigationTool(viewer: LanewayViewer, opener: Opener): Tool {
  if (!viewer.map || !viewer.layer) throw new Error(t('No map is open.'));
  return new NavigationTool(viewer, viewer.map, viewer.layer, opener.fileName);
}
