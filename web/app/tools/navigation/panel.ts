// The card for walking paths: it shows the mesh, and turns clicks into a path's ends and obstacles.
import type { Point } from 'laneway';
import type { NavArea, NavMesh, Obstacle } from 'laneway/nav';
import type { Overlay } from 'laneway/three';
import { create, swatch, withAttributes } from '../../shell/dom.ts';
import { download } from '../../shell/download.ts';
import { messageOf } from '../../shell/errors.ts';
import { fileButton, form, row, statusLine, textButton } from '../../shell/kit/fields.ts';
import type { CardPanel, Shell } from '../../shell/tool.ts';
import { type Phrase, t } from './chinese.ts';
import { AREA_COLORS, drawMarker, drawMesh } from './drawing.ts';
import { failureText, meshNotes, outcomeText } from './messages.ts';
import { cylinderAt, obstacleNear, wallBetween } from './obstacles.ts';
import { settingsFields } from './settings.ts';
import type { Walk } from './walk.ts';
import './navigation.css';

type Action = 'Path' | 'Cylinder' | 'Wall' | 'Remove';
export type PanelHooks = { onClear: () => void; onClose: () => void };

const PROMPTS: Record<Action, Phrase> = {
  Path: 'Click the start.',
  Cylinder: 'Click where it stands.',
  Wall: 'Click its two ends.',
  Remove: 'Click an obstacle.',
};
const ACTIONS = Object.keys(PROMPTS) as Action[];
const LEGEND: NavArea[] = ['pavement', 'crosswalk', 'road', 'grass'];

/** Rounds a click to the millimetre, which keeps links short. */
function rounded(point: Point): Point {
  const [x, y, z] = [point.x, point.y, point.z].map((metres) => Math.round(1000 * metres) / 1000);
  return { x, y, z };
}

function reportOf({ report: { polygons, tiles, times } }: NavMesh): HTMLElement[] {
  const total = Object.values(times).reduce((sum, ms) => sum + ms, 0);
  const stages = Object.entries(times).flatMap(([stage, ms]) => [
    create('dt', stage),
    create('dd', `${ms.toFixed(0)} ms`),
  ]);
  return [
    create('summary', t('{} polygons in {} tiles, {} ms', polygons, tiles, total.toFixed(0))),
    create('dl', ...stages),
  ];
}

export class NavigationPanel implements CardPanel {
  readonly body: HTMLElement;
  readonly #shell: Shell;
  readonly #walk: Walk;
  readonly #hooks: PanelHooks;
  readonly #status: HTMLElement = statusLine();
  readonly #hint: HTMLElement = withAttributes(create('p'), { class: 'walk-hint' });
  readonly #failure: HTMLElement = withAttributes(create('p'), { class: 'walk-failure', role: 'alert' });
  readonly #report: HTMLElement = create('details');
  readonly #choices: HTMLButtonElement[];
  readonly #buttons: Record<'clear' | 'save', HTMLButtonElement>;
  /** Says what a click does. A finished path leaves none chosen, so that a stray click cannot erase it. */
  #action?: Action;
  /** The first end of a wall, while the second is awaited. */
  #wallStart?: { point: Point; marker: Overlay };
  #drawn?: { mesh: NavMesh; obstacles: Obstacle[]; overlay: Overlay };

  constructor(shell: Shell, walk: Walk, hooks: PanelHooks) {
    this.#shell = shell;
    this.#walk = walk;
    this.#hooks = hooks;
    this.#action = walk.ends.length === 2 ? undefined : 'Path';
    this.#choices = ACTIONS.map((action) => textButton(t(action), (): void => this.#choose(action)));
    this.#buttons = {
      clear: textButton(t('Clear'), hooks.onClear),
      save: textButton(t('Save'), (): void => this.#save()),
    };
    const { elements, read } = settingsFields(walk.source.settings);
    const build = (): void => this.#attempt((): void => walk.build(read()));
    const settings = create('details', create('summary', t('Settings')), ...elements);
    settings.addEventListener('change', build);
    const buttons = row(
      textButton(t('Build'), build, 'primary'),
      this.#buttons.save,
      fileButton(t('Open'), (file): void => this.#attempt(() => walk.openFile(file))),
      this.#buttons.clear,
    );
    this.body = form(
      Object.assign(row(...this.#choices), { className: 'row choices' }),
      this.#status,
      this.#hint,
      Object.assign(create('div', ...LEGEND.map((area) => swatch(AREA_COLORS[area], t(area)))), {
        className: 'legend',
      }),
      this.#report,
      settings,
      Object.assign(create('div', this.#failure, buttons), { className: 'actions' }),
    );
    this.show();
  }

  #attempt(job: () => void | Promise<void>): void {
    const run = async (): Promise<void> => job();
    run().catch((error: unknown): void => void (this.#failure.textContent = messageOf(error)));
  }

  #save(): void {
    const mesh = this.#walk.built?.mesh;
    if (!mesh) return;
    download(new Blob([mesh.save()]), `${this.#shell.shown.fileName}.${mesh.mode === 'dynamic' ? 'tset' : 'mset'}`);
  }

  #choose(action: Action): void {
    this.#action = action;
    this.#dropWallStart();
    this.show();
  }

  #dropWallStart(): void {
    this.#wallStart?.marker.remove();
    this.#wallStart = undefined;
  }

  #prompt(): string {
    if (!this.#action) return t('Press Path to choose another start and goal.');
    return t(this.#action === 'Path' && this.#walk.ends.length === 1 ? 'Click the goal.' : PROMPTS[this.#action]);
  }

  showStatus(): void {
    const walk = this.#walk;
    const { progress } = walk;
    const facts = progress === undefined ? outcomeText(walk) : t('Building… {}%', Math.floor(100 * progress));
    this.#status.textContent = facts ?? this.#prompt();
    const isDone = progress === undefined;
    this.#hint.textContent = isDone ? [facts && this.#prompt(), meshNotes(walk)].filter(Boolean).join(' ') : '';
  }

  #showMesh(): void {
    const { built, obstacles } = this.#walk;
    const drawn = this.#drawn;
    if (built?.mesh === drawn?.mesh && obstacles === drawn?.obstacles) return;
    this.#drawn = built && {
      mesh: built.mesh,
      obstacles,
      overlay: drawMesh(this.#shell.requireMap().layer, built.mesh),
    };
    drawn?.overlay.remove();
    this.#report.hidden = !built;
    this.#report.replaceChildren(...(built ? reportOf(built.mesh) : []));
  }

  show(): void {
    const walk = this.#walk;
    for (const [i, button] of this.#choices.entries())
      button.setAttribute('aria-pressed', String(ACTIONS[i] === this.#action));
    this.#buttons.clear.disabled = !walk.hasResult;
    this.#buttons.save.disabled = !walk.built;
    this.#failure.textContent = failureText(walk);
    this.#showMesh();
    this.showStatus();
  }

  #act(point: Point): void {
    const walk = this.#walk;
    const start = this.#wallStart?.point;
    this.#dropWallStart();
    if (this.#action === 'Path') {
      const ends = walk.ends.length === 1 ? [walk.ends[0], point] : [point];
      if (ends.length === 2) this.#action = undefined;
      walk.setEnds(ends);
    } else if (this.#action === 'Remove') {
      const obstacle = obstacleNear(walk.obstacles, point);
      if (obstacle) walk.removeObstacle(obstacle);
    } else if (this.#action === 'Cylinder') walk.addObstacle(cylinderAt(point));
    else if (start) walk.addObstacle(wallBetween(start, point));
    else if (this.#action) this.#wallStart = { point, marker: drawMarker(this.#shell.requireMap().layer, point) };
  }

  onClick({ point }: { point: Point | null }): void {
    if (point) this.#attempt((): void => this.#act(rounded(point)));
  }

  onEscape(): boolean {
    const hadWallStart = !!this.#wallStart;
    this.#dropWallStart();
    return hadWallStart;
  }

  /** The tool has started to build the mesh afresh. */
  onReload(): void {
    this.#dropWallStart();
  }

  close(): void {
    this.#dropWallStart();
    this.#drawn?.overlay.remove();
    this.#hooks.onClose();
  }
}
