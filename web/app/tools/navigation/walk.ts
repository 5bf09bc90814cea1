// The walker's work on one map: its settings, obstacles and ends, and the mesh and the path that these give.
import type { LanewayError, PlanPoint, Point, RoadMap } from 'laneway';
import { buildNavMesh, importNavMesh, type NavMesh, type NavOptions, type NavPath, type Obstacle } from 'laneway/nav';
import { keepFile, keptFile } from '../../shell/works/kept-files.ts';
import { type Area, areaAround, boxOf, covers, isTooLarge, MARGIN, sidesOf } from './area.ts';
import { t } from './chinese.ts';
import { MAX_OBSTACLES, type Settings, type Source, type Stored } from './stored.ts';

export type WalkHooks = {
  map: () => RoadMap;
  centreOfView: () => PlanPoint;
  /** Is called when anything but the progress has changed. */
  onChange: () => void;
  onProgress: () => void;
};
/** `ids` has the obstacles that are in force. A mesh from a file has no `area`. */
export type Built = { mesh: NavMesh; source: Source; area?: Area; ids: Map<Obstacle, number> };
/** `isRefusal` says that the user's new settings or file failed, and that the earlier ones stay. */
export type Failure = { error: unknown; isRefusal: boolean };
/** With `beyond`, no path lies within the part of the map that was built, but one may lie outside it. */
export type Outcome =
  | { kind: 'tooFar' }
  | { kind: 'complete' | 'noStart' | 'unreachable' | 'beyond'; path: NavPath; ends: Point[] };

/** A path's end snaps to the mesh from this many metres away. */
const SNAP_METRES = 8;

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Whether a lane lies in the circle that fits into the area. */
function hasLanes(map: RoadMap, area: Area): boolean {
  const { x, y } = sidesOf(area);
  const centre = { x: area.min.x + x / 2, y: area.min.y + y / 2 };
  return map.nearestLanes(centre, { maxDistance: covers(area, map.bounds) ? Infinity : Math.min(x, y) / 2 }).length > 0;
}

export class Walk {
  /** These have given a mesh, or have yet to be tried. What a build refuses never gets here. */
  source: Source;
  obstacles: Obstacle[] = [];
  ends: Point[] = [];
  built?: Built;
  outcome?: Outcome;
  failure?: Failure;
  /** This share of the build that is under way is done. */
  progress?: number;
  readonly #hooks: WalkHooks;
  /** The settings that the user has not chosen. They are undefined for work from a link. */
  readonly #usual?: Settings;
  /** The part of the map that is wanted, or was built last. */
  #area?: Area;
  /** The user's new source, until it has been tried. */
  #asked?: Source;
  #job?: AbortController;

  constructor(hooks: WalkHooks, stored?: Stored) {
    this.#hooks = hooks;
    if (stored) {
      this.source = { settings: stored.settings, file: stored.file };
      this.obstacles = stored.obstacles;
      this.ends = stored.ends;
      this.#area = stored.area;
    } else {
      this.#usual = this.#usualSettings();
      this.source = { settings: this.#usual };
    }
  }

  /** Walkers keep off the carriageway, unless there is no pavement for them. */
  #usualSettings(): Settings {
    const map = this.#hooks.map();
    const { x, y } = this.#hooks.centreOfView();
    const maxDistance = covers(this.#areaOfView(), map.bounds) ? Infinity : MARGIN;
    const hasPavements = map.nearestLanes({ x, y }, { types: ['sidewalk', 'walking'], maxDistance }).length > 0;
    return { mode: 'dynamic', carriageway: hasPavements ? 'forbidden' : 'costly' };
  }

  get hasResult(): boolean {
    const { settings, file } = this.source;
    return !!(this.ends.length || this.obstacles.length || file) || !isSame(settings, this.#usual);
  }

  /** The part of the map that the mesh covers, unless that is all of it. */
  get part(): Area | undefined {
    const area = this.built?.area;
    return area && !covers(area, this.#hooks.map().bounds) ? area : undefined;
  }

  save(): Stored | undefined {
    const { source, obstacles, ends } = this;
    return this.hasResult ? { version: 1, ...source, obstacles, ends, area: this.#area } : undefined;
  }

  #areaOfView(): Area {
    const { bounds } = this.#hooks.map();
    return areaAround(bounds, boxOf(bounds, [this.#hooks.centreOfView()]), MARGIN);
  }

  /** Gives the area for the ends, which is the present one if that holds them. */
  #areaForEnds(): Area {
    const { bounds } = this.#hooks.map();
    const area = this.#area;
    if (!this.ends.length) return area ?? this.#areaOfView();
    const box = boxOf(bounds, this.ends);
    const needed = isTooLarge(box) ? boxOf(bounds, this.ends.slice(0, 1)) : box;
    return area && covers(area, areaAround(bounds, needed, SNAP_METRES)) ? area : areaAround(bounds, needed, MARGIN);
  }

  async #make(source: Source, area: Area, signal: AbortSignal): Promise<NavMesh> {
    if (source.file) {
      const file = await keptFile(source.file.key);
      if (file) return importNavMesh(await file.arrayBuffer());
      throw new Error(t('This browser does not have {}. Open that file, or press Build.', source.file.name));
    }
    const map = this.#hooks.map();
    const onProgress: NavOptions['onProgress'] = ({ stage, loaded, total = 1 }): void => {
      if (signal.aborted) return;
      this.progress = stage === 'build' ? loaded / total : 0;
      this.#hooks.onProgress();
    };
    const bounds = covers(area, map.bounds) ? undefined : area;
    return buildNavMesh(map, { ...source.settings, bounds, signal, onProgress }).catch((error: unknown): never => {
      // The engine would blame the settings for a place without roads.
      if ((error as LanewayError).code !== 'nothing-walkable' || hasLanes(map, area)) throw error;
      throw new Error(t(bounds ? 'There is no road here. Click the start on one.' : 'The map has no roads.'));
    });
  }

  /** Puts a new mesh in the place of the present one, which stays if this fails. */
  async #load(source: Source, area: Area, signal: AbortSignal): Promise<void> {
    this.progress = 0;
    this.outcome = undefined;
    this.#hooks.onChange();
    const mesh = await this.#make(source, area, signal);
    if (signal.aborted) return mesh.dispose();
    // A file's obstacles join the user's when it is opened. From then on the user's list alone counts.
    const brought = source === this.#asked ? [...mesh.obstacles.values()] : [];
    const added = brought.filter((obstacle) => !this.obstacles.some((own) => isSame(own, obstacle)));
    const obstacles = [...this.obstacles, ...added];
    if (obstacles.length > MAX_OBSTACLES) throw new Error(t('There can be at most {} obstacles.', MAX_OBSTACLES));
    for (const id of mesh.obstacles.keys()) mesh.removeObstacle(id);
    const ids = new Map(mesh.mode === 'dynamic' ? obstacles.map((one) => [one, mesh.addObstacle(one)]) : []);
    this.built?.mesh.dispose();
    this.built = { mesh, source, area: source.file ? undefined : area, ids };
    this.source = source;
    this.obstacles = obstacles;
    this.#area = this.built.area;
    this.#asked = undefined;
  }

  #findPath(): Outcome | undefined {
    const { built, part } = this;
    if (!built || this.ends.length < 2) return undefined;
    const box = boxOf(this.#hooks.map().bounds, this.ends);
    if (part && isTooLarge(box)) return { kind: 'tooFar' };
    const [start, goal] = this.ends.map((end) => built.mesh.nearestPoint(end, { maxDistance: SNAP_METRES }));
    const ends = [start ?? this.ends[0], goal ?? this.ends[1]];
    const path = built.mesh.findPath(ends[0], ends[1]);
    if (path.complete) return { kind: 'complete', path, ends };
    // A build has failed if the part lacks an end, and then nothing is known of that end.
    if (part && !covers(part, box)) return { kind: 'beyond', path, ends };
    if (!path.points.length) return { kind: 'noStart', path, ends };
    return { kind: part && goal ? 'beyond' : 'unreachable', path, ends };
  }

  async #solve(area: Area, signal: AbortSignal): Promise<void> {
    const source = this.#asked ?? this.source;
    const isBuilt = this.built?.source === source && (source.file || isSame(this.built.area, area));
    if (!isBuilt) await this.#load(source, area, signal);
    if (signal.aborted) return;
    this.outcome = this.#findPath();
    if (this.outcome?.kind !== 'beyond') return;
    // The way round may lie outside the part, so the largest one is tried.
    const { bounds } = this.#hooks.map();
    const largest = areaAround(bounds, boxOf(bounds, this.ends), Infinity);
    if (!covers(area, largest)) await this.#solve(largest, signal);
  }

  #fail(error: unknown): void {
    const isRefusal = !!this.#asked;
    // Only a link can have brought settings that are out of range.
    const isBadLink = !isRefusal && (error as LanewayError).code === 'invalid-argument';
    if (isBadLink) this.source = { settings: this.#usualSettings() };
    this.#asked = undefined;
    this.failure = { error, isRefusal };
    this.outcome = this.#findPath();
  }

  /** Builds what the ends need, and finds the path. If nothing has to be built, the outcome is there when this returns. */
  update(area: Area = this.#areaForEnds()): void {
    this.#job?.abort();
    const { signal } = (this.#job = new AbortController());
    const finish = (): void => {
      if (signal.aborted) return;
      this.progress = undefined;
      this.#hooks.onChange();
    };
    this.failure = this.progress = undefined;
    const solving = this.#solve(area, signal);
    void solving.catch((error: unknown): void => (signal.aborted ? undefined : this.#fail(error))).then(finish);
    if (this.progress === undefined) this.#hooks.onChange();
  }

  /** Builds with new settings: for the path if there is one, and otherwise around the view. */
  build(settings: Settings): void {
    this.#asked = { settings };
    this.update(this.ends.length === 2 ? this.#areaForEnds() : this.#areaOfView());
  }

  async openFile(file: File): Promise<void> {
    // A file that is no mesh fails here, before it is kept.
    (await importNavMesh(await file.arrayBuffer())).dispose();
    const key = await keepFile(file);
    if (this.#job?.signal.aborted) return;
    this.#asked = { settings: this.source.settings, file: { name: file.name, key } };
    this.update();
  }

  setEnds(ends: Point[]): void {
    this.ends = ends;
    this.update();
  }

  addObstacle(obstacle: Obstacle): void {
    const { built } = this;
    if (built && built.mesh.mode !== 'dynamic')
      throw new Error(t('Only a dynamic mesh takes obstacles. Choose that under Settings.'));
    if (this.obstacles.length >= MAX_OBSTACLES) throw new Error(t('There can be at most {} obstacles.', MAX_OBSTACLES));
    built?.ids.set(obstacle, built.mesh.addObstacle(obstacle));
    this.#setObstacles([...this.obstacles, obstacle]);
  }

  removeObstacle(obstacle: Obstacle): void {
    const id = this.built?.ids.get(obstacle);
    if (id !== undefined) this.built?.mesh.removeObstacle(id);
    this.built?.ids.delete(obstacle);
    this.#setObstacles(this.obstacles.filter((other) => other !== obstacle));
  }

  #setObstacles(obstacles: Obstacle[]): void {
    this.obstacles = obstacles;
    // A build that is under way takes the obstacles as they are when it ends.
    if (this.progress === undefined) this.update();
    else this.#hooks.onChange();
  }

  /** Stops the build, and frees the mesh. What the user has made stays, and `update` works it out afresh. */
  release(): void {
    this.#job?.abort();
    this.built?.mesh.dispose();
    this.built = this.outcome = this.progress = undefined;
  }
}
