// The playground's work on one map: its set-up, its trip and its run. It outlasts the panel, which only shows and changes it.
import type { RoadMap } from 'laneway';
import type { ScoreEvent } from 'laneway/sim';
import { messageOf } from '../../shell/errors.ts';
import { SAMPLE } from '../../shell/maps/opener.ts';
import type { Shell } from '../../shell/tool.ts';
import { stage } from '../scenario/stage.ts';
import type { Staged } from '../scenario/staged.ts';
import { type Result, Sweep } from '../scenario/sweep.ts';
import { Batch, runToEnd } from './batch.ts';
import { controlsFor, usualPart, usualSetup } from './casting.ts';
import { t } from './chinese.ts';
import { Editor } from './editor.ts';
import { Itinerary } from './itinerary.ts';
import type { Notebook } from './notebook.ts';
import { type Outcome, USUAL_PASS_MARK } from './outcome.ts';
import { demoSetupOf, familyOf, isScenarioDemo, keyOf, type Part, type Plan, type Staging, stagingOf } from './plan.ts';
import { type Motion, Player } from './player.ts';
import { Scene } from './scene.ts';
import { isSupplied, MAX_PASS_MARK, type Setup } from './setup.ts';
import { stepAfter } from './steps.ts';
import { type Demo, storeDemo } from './stored-demo.ts';
import { findSyntaxFault } from './syntax.ts';
import type { Input } from './tape.ts';
import { type Task, TASKS } from './tasks.ts';
import { chooseTrip, isPossible } from './trip.ts';
import type { Wording } from './wording.ts';

/** This is what the workbench needs of an open panel. */
export type View = { update: () => void; input: () => Input };

export class Workbench {
  readonly player: Player;
  readonly editor: Editor;
  readonly notebook: Notebook;
  setup: Setup;
  staging: Staging;
  /** This is the latest table of seeds. */
  batch?: Batch;
  /** These are set where the work is a part in a scenario, and no trip. */
  readonly staged?: Staged;
  part?: Part;
  /** This is the latest grid of the scenario's variations. */
  sweep?: Sweep;
  /** The user has asked to see this event, and the run stands there. */
  shownEvent?: ScoreEvent;
  /** Another version of the simulation made the link that is shown. */
  otherVersions?: object;
  /** Whether the set-up is someone else's. It becomes the user's own, and replaces that, only when they change its code. */
  isFromLink: boolean;
  /** Whether the code is a link's, and the user has not yet asked for it to run. */
  isCodeUnasked: boolean;
  /** These say what has happened to the run or the code. They go when the user goes on. */
  notes: Wording[] = [];
  /** It is set while the panel is open. */
  view?: View;
  readonly #shell: Shell;
  readonly #origin: Shell['shown']['origin'];
  readonly #itinerary?: Itinerary;
  readonly #scene: Scene;
  /** The viewer draws the route afresh for another theme, which would leave it above the controller's lines. */
  readonly #themeWatcher: MutationObserver = new MutationObserver((): void => this.#show(false));
  #map: RoadMap;
  #task?: Task;
  /** Whether the run must be set up when the panel next opens. */
  #needsSetUp: boolean = true;

  /** Without a demo it starts from the user's own set-up. No code runs until the user asks. */
  constructor(shell: Shell, notebook: Notebook, demo?: Demo, isFromLink: boolean = false) {
    this.#shell = shell;
    this.#origin = shell.shown.origin;
    this.#map = shell.requireMap().map;
    this.staged = stage.current;
    this.#itinerary = this.staged ? undefined : new Itinerary(shell.viewer, this.#map, demo?.trip);
    this.#scene = new Scene(shell.viewer);
    this.#themeWatcher.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    this.notebook = notebook;
    const { own } = notebook.read();
    this.setup = demo?.setup ?? usualSetup(own, !!this.staged);
    if (!demo && this.setup.code !== own.code) notebook.keepOwn({ ...own, code: this.setup.code });
    if (this.staged) this.setup = { ...this.setup, pedestrians: 0 };
    this.part = this.staged && (demo?.part ?? usualPart(this.staged.scenario, this.setup));
    this.staging = demo?.staging ?? {};
    this.otherVersions = demo?.otherVersions;
    this.#task = TASKS.find((task) => task.id === demo?.task && this.#isSetUpFor(task));
    this.#takeKeptResults();
    this.isFromLink = this.isCodeUnasked = isFromLink;
    this.editor = new Editor(this.setup.code, {
      onEdit: (code): void => this.#changeCode(code, this.isFromLink),
      onCheck: (): void => this.view?.update(),
    });
    this.player = new Player(
      {
        plan: (): Plan | undefined => this.plan,
        input: (): Input | undefined => this.view?.input(),
        onShow: (jumps): void => this.#show(jumps),
        onRest: (): void => this.#keep(),
      },
      demo?.moment,
    );
    if (demo?.otherVersions)
      this.notes.push(() => t('It was made with another version of the simulation, so this replay may differ.'));
    if (notebook.isNewer) this.notes.push(() => t('Your code was kept by a newer Laneway, and cannot be shown here.'));
  }

  /** Gives what the next run is made of. It is undefined on a map without a driving lane. */
  get plan(): Plan | undefined {
    const { staged, part, setup, staging } = this;
    const trip = this.#itinerary?.trip;
    if (staged && part)
      return { map: this.#map, setup, staging, cast: { ...part, scenario: staged.scenario, key: staged.key } };
    return trip && { map: this.#map, setup, trip, staging };
  }

  /** Gives what a link holds. */
  get stored(): object | undefined {
    const { plan } = this;
    const { moment, mark } = this.player;
    // A moment that was reached here has this version's state.
    const otherVersions = !moment || moment === mark ? this.otherVersions : undefined;
    return plan && storeDemo({ ...plan, part: this.part, task: this.task?.id, moment, otherVersions });
  }

  /** An edit to the sample town makes it another map, and so ends a task. */
  get task(): Task | undefined {
    return this.#isOnSample ? this.#task : undefined;
  }

  get #isOnSample(): boolean {
    return this.#origin?.address === SAMPLE;
  }

  /** Whether a task can be set here. It needs the sample town, and must not replace a route of the user's. */
  get hasRoomForTask(): boolean {
    return this.#isOnSample && this.#itinerary?.hasUsersRoute === false;
  }

  /** The usual mark stands in for one that is out of range. */
  get passMark(): number {
    const { passMark } = this.setup;
    return passMark >= 0 && passMark <= MAX_PASS_MARK ? passMark : USUAL_PASS_MARK;
  }

  /** A link may name a task with an easier set-up, which then does not count as that task. */
  #isSetUpFor(task: Task): boolean {
    const { plan } = this;
    return (
      !!plan?.trip && plan.setup.passMark === task.passMark && familyOf(demoSetupOf(plan)) === familyOf(task.setup)
    );
  }

  #takeKeptResults(): void {
    const { latest } = this.notebook.read();
    const { batch, sweep } = (latest?.work === this.#origin?.workId && latest) || {};
    this.batch = batch && Batch.restored(batch, this.#shell.viewer.source);
    this.sweep = sweep && new Sweep({ ...sweep, results: [...sweep.results] });
  }

  /** Only a link can ask for such a start. */
  get startsOffRoad(): boolean {
    const trip = this.#itinerary?.trip;
    return !!trip && !!this.player.runner && !isPossible(this.#map, { start: trip.start });
  }

  #keep(): void {
    const work = this.#origin?.workId;
    const demo = this.stored;
    if (this.#origin !== this.#shell.shown.origin) return;
    const batch = this.batch?.toKeep(this.#shell.viewer.source);
    const sweep = this.sweep && { ...this.sweep.data, results: [...this.sweep.data.results] };
    this.notebook.keepLatest(work && demo ? { work, demo, isFromLink: this.isFromLink, batch, sweep } : undefined);
    this.#shell.showResult(!!this.player.moment || !!batch || !!sweep);
    this.#shell.noteChange();
  }

  /** The fields of a task or a scenario are not the user's, and must not follow them to another map. */
  #keepOwn(): void {
    if (this.isFromLink) return;
    const { code, driver, speed } = this.setup;
    this.notebook.keepOwn(
      this.#task || this.staged ? { ...this.notebook.read().own, code, driver, speed } : this.setup,
    );
  }

  #drawRoute(): void {
    this.#itinerary?.draw(this.player.runner?.demo.route ?? null);
  }

  #show(jumps: boolean): void {
    if (!this.view) return;
    const { runner } = this.player;
    if (jumps) this.#drawRoute();
    if (runner) this.#scene.show(runner, jumps, this.shownEvent);
    else this.#scene.clear();
    stage.drivenRun = runner && isScenarioDemo(runner.demo) ? runner.demo.run : undefined;
    stage.announce('run');
    this.view.update();
  }

  /** Starts afresh after a change that makes it another run. */
  #restart(...notes: Wording[]): void {
    this.notes = notes;
    this.shownEvent = this.otherVersions = undefined;
    this.player.forgetMark();
    this.player.setUp();
    this.#keep();
  }

  /** Takes away what was staged, and gives the user their own fields back after a task. */
  #dropStaging(): void {
    const { seed, vehicles, pedestrians, passMark } = this.notebook.read().own;
    if (this.#task) this.setup = { ...this.setup, seed, vehicles, pedestrians, passMark };
    this.#task = undefined;
    this.staging = {};
  }

  /** What was staged for one trip would make no sense on another. */
  #restartOnNewTrip(): void {
    const notes = this.task ? [(): string => t('The trip has changed, so this is no longer the task.')] : [];
    this.#dropStaging();
    this.#restart(...notes);
  }

  /** With `replacesOwn`, the code is no edit of the user's own, which is therefore put aside first. */
  #changeCode(code: string, replacesOwn: boolean): void {
    const isPutAside = replacesOwn && this.notebook.putAside(code);
    if (isPutAside) this.notes = [(): string => t('Your earlier code is kept in the menu of examples.')];
    this.setup = { ...this.setup, code };
    this.isFromLink = this.isCodeUnasked = false;
    this.otherVersions = undefined;
    this.#keepOwn();
    this.player.forgetMark();
    this.#keep();
    this.view?.update();
  }

  /** Puts an example or earlier code in the editor, with the fields that belong to it, unless a task or a scenario sets those. */
  load(chosen: Pick<Setup, 'code'> & Partial<Setup>): void {
    this.notes = [];
    this.setup = { ...this.setup, ...(this.task || this.staged ? {} : chosen), driver: 'code' };
    if (this.part) this.part = { ...this.part, controls: controlsFor(chosen.code) };
    this.editor.setCode(chosen.code);
    this.#changeCode(chosen.code, true);
    this.#restart(...this.notes);
  }

  change(fields: Partial<Omit<Setup, 'code'>>): void {
    this.setup = { ...this.setup, ...fields };
    this.#keepOwn();
    if (Object.keys(fields).some((name) => name !== 'speed' && name !== 'passMark')) return this.#restart();
    this.#keep();
    this.view?.update();
  }

  changePart(fields: Partial<Part>): void {
    this.part = this.part && { ...this.part, ...fields };
    this.#restart();
  }

  /** Starts afresh in another variation, or with other parameters. */
  followScenario(): void {
    if (this.view) return this.#restart();
    this.player.forgetMark();
    this.player.release();
    this.#needsSetUp = true;
  }

  /** Code that somebody wrote stays in the editor, so that one controller can be tried on every task. */
  takeTask(task: Task): void {
    const { seed, vehicles, pedestrians = 0, start, goal, routeOptions } = task.setup;
    this.#task = task;
    if (this.#itinerary) this.#itinerary.trip = { start, goal, routeOptions };
    this.staging = stagingOf(task.setup);
    this.setup = { ...this.setup, seed, vehicles, pedestrians, passMark: task.passMark };
    if (isSupplied(this.setup.code) || !this.setup.code.trim()) this.load({ code: task.code });
    else this.#restart();
  }

  leaveTask(): void {
    if (this.#itinerary) this.#itinerary.trip = chooseTrip(this.#map, null, null);
    this.clearStaging();
  }

  clearStaging(): void {
    this.#dropStaging();
    this.#restart();
  }

  /** The user has pressed a button that runs the code. */
  #askForRun(): void {
    if (this.setup.driver === 'code') {
      this.isCodeUnasked = false;
      this.editor.showFault();
    }
    this.notes = [];
  }

  move(motion: Motion): void {
    this.#askForRun();
    this.shownEvent = undefined;
    void this.player.move(motion);
  }

  scrubTo(step: number): void {
    this.shownEvent = undefined;
    void this.player.scrubTo(step);
  }

  showEvent(event: ScoreEvent): void {
    this.shownEvent = event;
    void this.player.scrubTo(stepAfter(event.time));
    this.#scene.lookAt(event);
  }

  /** Runs the set-up's seed and those after it, or the rest of a batch that was stopped. */
  runBatch(): void {
    // Run says where the syntax error is, and once is enough.
    if (this.setup.driver === 'code' && findSyntaxFault(this.setup.code)) return this.move('play');
    const resumed = this.batch?.canResumeFor(this.plan) ? this.batch : undefined;
    // Watching a row has only borrowed the field, and results are best compared over the same seeds.
    if (!resumed && this.batch?.watchedSeed === this.setup.seed) this.change({ seed: this.batch.data.firstSeed });
    const { plan } = this;
    if (!plan) return;
    this.#askForRun();
    this.batch = resumed ?? Batch.for(plan);
    void this.batch.run(plan, (): void => {
      this.#keep();
      this.view?.update();
    });
  }

  /** This text is equal while the scenario's variations would give the same results. */
  get sweepKey(): string {
    const { plan } = this;
    return plan ? `${plan.setup.seed} ${keyOf(plan)}` : '';
  }

  /** Runs every variation, or the rest of a sweep that was stopped. */
  runSweep(): void {
    const { plan, staged } = this;
    if (this.setup.driver === 'code' && findSyntaxFault(this.setup.code)) return this.move('play');
    if (!plan?.cast || !staged) return;
    this.#askForRun();
    this.sweep = Sweep.resumed(this.sweep, this.sweepKey, staged);
    void this.sweep.run(
      staged,
      (scenario, signal) => runToEnd({ ...plan, cast: { ...plan.cast, scenario } }, undefined, signal),
      (): void => {
        this.#keep();
        this.view?.update();
      },
    );
  }

  /** Plays a variation from its start, but not with a link's code that the user has not asked to run. */
  async watchVariation(variation: number, result: Result | null | undefined): Promise<void> {
    try {
      if (!(await this.staged?.chooseVariation(variation)) || !this.view) return;
    } catch (error) {
      this.notes = [(): string => messageOf(error)];
      return this.view?.update();
    }
    if (result && 'hash' in result && result.time && this.sweep?.data.key === this.sweepKey)
      this.player.mark = { time: result.time, hash: result.hash };
    if (!this.isCodeUnasked || this.setup.driver !== 'code') this.move('play');
  }

  cancelBatch(): void {
    this.batch?.cancel();
    this.sweep?.cancel();
    this.view?.update();
  }

  /** Plays a seed of the table from its start. While the table holds, the run must come to the row's state. */
  watchSeed(seed: number, { time, hash }: Outcome): void {
    if (!this.batch) return;
    this.batch.watchedSeed = seed;
    this.change({ seed });
    if (time && !this.batch.isStaleFor(this.plan)) this.player.mark = { time, hash };
    this.move('play');
  }

  /** A link's moment stays within reach, so that its run can be watched from the start. */
  reset(): void {
    this.notes = [];
    this.shownEvent = undefined;
    if (!this.isFromLink) this.player.forgetMark();
    this.player.rewind();
    this.#keep();
  }

  /** Takes up a route that the user has made or cleared. It is quick if there is none. */
  followRoute(): void {
    if (!this.view) return;
    if (this.#itinerary?.followRoute()) this.#restartOnNewTrip();
    else this.#drawRoute();
  }

  /** Ends the run, and sets it up afresh on a new version of the map. The code and the fields stay as they are. */
  changeMap(map: RoadMap): void {
    stage.drivenRun = undefined;
    this.player.release();
    this.player.forgetMark();
    this.batch?.cancel();
    if (this.batch) this.batch.isOutdated = true;
    this.shownEvent = undefined;
    this.#map = map;
    this.#needsSetUp = !this.view;
    const isLost = this.#itinerary?.changeMap(map);
    if (isLost) this.#dropStaging();
    this.notes = isLost
      ? [(): string => t('The map has changed under the start or the goal, so the run has new ones.')]
      : [];
    if (this.view) {
      this.#scene.clear();
      this.player.setUp();
    }
    this.#keep();
  }

  /** Puts the run on the map, where it was when the panel closed. */
  open(view: View): void {
    this.view = view;
    if (this.#itinerary?.resume()) this.#restartOnNewTrip();
    else if (this.#needsSetUp) this.player.setUp();
    else this.#show(true);
    this.#needsSetUp = false;
    this.#keep();
  }

  /** Pauses the run and the batch, and takes the run off the map. The user's own route stays. */
  close(): void {
    this.view = undefined;
    this.player.pause();
    this.cancelBatch();
    this.#scene.clear();
    this.#itinerary?.suspend();
    this.#keep();
  }

  dispose(): void {
    this.#themeWatcher.disconnect();
    this.batch?.cancel();
    this.sweep?.cancel();
    this.player.release();
    this.editor.dispose();
  }
}
