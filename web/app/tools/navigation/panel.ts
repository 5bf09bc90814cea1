// The card for walking paths: it builds the mesh, and turns clicks into paths and obstacles.
import type { Point, RoadMap } from 'laneway';
import { buildNavMesh, importNavMesh, type NavArea, type NavMesh, type NavOptions, type Obstacle } from 'laneway/nav';
import type { Overlay } from 'laneway/three';
import { create, swatch } from '../../shell/dom.ts';
import { download } from '../../shell/download.ts';
import { messageOf } from '../../shell/errors.ts';
import { choiceButtons, fileButton, form, row, statusLine, textButton } from '../../shell/kit/fields.ts';
import type { CardPanel, Shell } from '../../shell/tool.ts';
import { type Phrase, t } from './chinese.ts';
import { AREA_COLORS, drawMesh, drawObstacle } from './drawing.ts';
import { cylinderAt, removeObstacleNear, wallBetween } from './obstacles.ts';
import { settingsFields } from './settings.ts';

type Action = 'Path' | 'Cylinder' | 'Wall' | 'Remove';
/** What the user has set up: the options of the last build, the obstacles, and the path's start and goal. */
export type Work = { options: NavOptions; obstacles: Obstacle[]; ends: Point[] };

const PROMPTS: Record<Action, Phrase> = {
  Path: 'Click the start.',
  Cylinder: 'Click where it stands.',
  Wall: 'Click its two ends.',
  Remove: 'Click an obstacle.',
};
/** On a large map, the mesh reaches this many metres from the centre of the view, in x and in y. */
const REACH = 400;
/** A path's end snaps to the mesh from this many metres away. */
const SNAP_METRES = 8;
/** The path is drawn this many metres above the mesh. */
const PATH_LIFT = 0.1;
const PATH = { width: 0.35, minPixels: 5 };
const MARKER = { size: 0.6, minPixels: 14 };
const COLORS = { start: '#1f7fe0', otherEnd: '#d55e00', path: '#0b4fa8', partialPath: '#d55e00' };

const isLarge = ({ bounds: { min, max } }: RoadMap): boolean => Math.max(max.x - min.x, max.y - min.y) > 2 * REACH;

const centreOfView = ({ viewer, requireMap }: Shell): Point =>
  viewer.getCamera()?.target ?? requireMap().map.bounds.min;

/** Walkers keep off the carriageway, unless there is no pavement for them. */
export function newWork(shell: Shell): Work {
  const { map } = shell.requireMap();
  const { x, y } = centreOfView(shell);
  const maxDistance = isLarge(map) ? REACH : Infinity;
  const hasPavements = map.nearestLanes({ x, y }, { types: ['sidewalk', 'walking'], maxDistance }).length > 0;
  return { options: { carriageway: hasPavements ? 'forbidden' : 'costly' }, obstacles: [], ends: [] };
}

export class NavigationPanel implements CardPanel {
  readonly body: HTMLElement;
  readonly #shell: Shell;
  readonly #work: Work;
  readonly #status: HTMLElement = statusLine();
  readonly #report: HTMLElement = create('details');
  #mesh?: NavMesh;
  #building?: AbortController;
  #action: Action = 'Path';
  /** The first end of a wall, while the second is awaited. */
  #wallStart?: Point;
  #drawn: Record<'mesh' | 'path', Overlay[]> = { mesh: [], path: [] };

  constructor(shell: Shell, work: Work) {
    this.#shell = shell;
    this.#work = work;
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
      download(
        new Blob([this.#mesh.save()]),
        `${shell.shown.fileName}.${this.#mesh.mode === 'dynamic' ? 'tset' : 'mset'}`,
      );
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
    const { map } = this.#shell.requireMap();
    const { x, y } = centreOfView(this.#shell);
    const bounds = isLarge(map)
      ? { min: { x: x - REACH, y: y - REACH }, max: { x: x + REACH, y: y + REACH } }
      : undefined;
    const onProgress: NavOptions['onProgress'] = ({ stage, loaded, total = 1 }): void =>
      void (this.#status.textContent = t('Building… {}%', stage === 'build' ? Math.floor((100 * loaded) / total) : 0));
    this.#work.options = options;
    this.#replace(
      (signal) => buildNavMesh(map, { ...options, bounds, signal, onProgress }),
      this.#work.obstacles,
      bounds ? t('Built for {} m around the view.', REACH) : '',
    );
  }

  /** Shows the mesh that `make` gives, with the obstacles on it. If that fails, the present mesh stays. */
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
    const { layer } = this.#shell.requireMap();
    const obstacles = [...this.#mesh.obstacles.values()];
    if (this.#mesh.mode === 'dynamic') this.#work.obstacles = obstacles;
    this.#draw('mesh', [drawMesh(layer, this.#mesh), ...obstacles.map((obstacle) => drawObstacle(layer, obstacle))]);
    this.#drawPath();
  }

  #drawPath(): void {
    const { layer } = this.#shell.requireMap();
    const { ends } = this.#work;
    const path = ends.length === 2 ? this.#mesh?.findPath(ends[0], ends[1]) : undefined;
    const markers = [...ends, ...(this.#wallStart ? [this.#wallStart] : [])].map((at) =>
      layer.addMarker(at, { ...MARKER, color: at === ends[0] ? COLORS.start : COLORS.otherEnd }),
    );
    const raised = path?.points.map((value, i) => (i % 3 === 2 ? value + PATH_LIFT : value)) ?? [];
    this.#draw('path', [
      ...markers,
      layer.addLine(raised, { ...PATH, color: path?.complete ? COLORS.path : COLORS.partialPath }),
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
    const action = this.#action;
    const start = this.#wallStart;
    const { ends } = this.#work;
    this.#wallStart = action === 'Wall' && !start ? point : undefined;
    if (action === 'Path') {
      const on = mesh.nearestPoint(point, { maxDistance: SNAP_METRES }) ?? point;
      this.#work.ends = ends.length === 1 ? [ends[0], on] : [on];
    }
    if (action === 'Path' || this.#wallStart) return this.#drawPath();
    if (action === 'Remove') removeObstacleNear(mesh, point);
    else mesh.addObstacle(start ? wallBetween(start, point) : cylinderAt(point));
    this.#drawMesh();
  }

  onClick({ point }: { point: Point | null }): void {
    try {
      if (point && this.#mesh) this.#act(this.#mesh, point);
    } catch (error) {
      this.#status.textContent = messageOf(error);
    }
  }

  /** The mesh belongs to the old map, so it goes at once. A new one is built with the same settings, obstacles and ends. */
  onReload(): void {
    this.close();
    this.#report.replaceChildren();
    this.#status.textContent = t('Building… {}%', 0);
    this.#build(this.#work.options);
  }

  close(): void {
    this.#building?.abort();
    this.#draw('mesh', []);
    this.#draw('path', []);
    this.#mesh?.dispose();
    this.#mesh = undefined;
  }
}
