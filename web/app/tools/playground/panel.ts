// The playground's panel: it starts, pauses and resets runs, and reports on them.
import type { RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { NavMesh } from 'laneway/nav';
import { DEMO_VERSIONS, demoNavOptions, type DemoSetup } from 'laneway/sim';
import { create, withAttributes } from '../../shell/dom.ts';
import { download } from '../../shell/download.ts';
import { messageOf } from '../../shell/errors.ts';
import { row, textButton } from '../../shell/kit/fields.ts';
import { t } from './chinese.ts';
import { RunLog } from './log.ts';
import { ManualDriver } from './manual.ts';
import { type Driver, Runner } from './runner.ts';
import { type DriverKind, SetupForm } from './setup-form.ts';
import { explain, type StoredDemo } from './stored-demo.ts';
import { chooseTrip, isPossible, type Trip } from './trip.ts';
import './playground.css';

/** A run can go at these multiples of real time. The first is the usual one. */
const SPEEDS = [1, 2, 5, 20, 0.25];

export class Playground {
  readonly element: HTMLElement;
  readonly #viewer: LanewayViewer;
  readonly #closing: AbortController = new AbortController();
  readonly #manual: ManualDriver = new ManualDriver(this.#closing.signal);
  readonly #log: RunLog = new RunLog();
  readonly #form: SetupForm;
  readonly #speed: HTMLSelectElement = withAttributes(
    create('select', ...SPEEDS.map((factor) => new Option(`${factor}×`))),
    { 'aria-label': t('Speed') },
  );
  readonly #run: HTMLButtonElement = textButton(t('Run'), (): void => void this.#play(!this.#isPlaying), 'primary');
  readonly #step: HTMLButtonElement = textButton(t('Step'), (): void => void this.#play(false, true));
  readonly #message: HTMLElement = withAttributes(create('p'), { role: 'alert' });
  readonly #facts: HTMLElement = withAttributes(create('output'), { 'aria-live': 'off' });
  #map: RoadMap;
  /** It is undefined on a map without a driving lane. */
  #trip: Trip | undefined;
  /** The mesh for pedestrians is built when they are first asked for. `#building` is set meanwhile. */
  #navMesh?: NavMesh;
  #building?: AbortController;
  #runner?: Runner;
  /** The runner whose steps are under way. After a reset this is not `#runner`, until its last step has ended. */
  #busyWith?: Runner;
  #isPlaying: boolean = false;
  /** Whether the code has changed, or failed, since the run began. */
  #isStale: boolean = false;

  /** Nothing of a stored demo's code runs until Run is pressed. */
  constructor(viewer: LanewayViewer, map: RoadMap, stored?: StoredDemo, lastCode?: string) {
    this.#viewer = viewer;
    this.#map = map;
    this.#trip = stored ? { start: stored.start, goal: stored.goal } : chooseTrip(map, viewer.route, viewer.selected);
    this.#form = new SetupForm(stored, lastCode, {
      onChange: (): void => this.#reset(),
      onCodeEdit: (): void => void (this.#isStale = true),
    });
    const controls = row(
      this.#run,
      this.#step,
      textButton(t('Reset'), (): void => this.#reset()),
      this.#speed,
      textButton(t('Save CSV'), (): void => download(this.#log.toCsv(), 'run.csv')),
    );
    // Code that may have come with a link must be started by Run, and not by Step.
    this.#step.disabled = !!stored || lastCode !== undefined;
    const parts = [this.#manual.element, controls, this.#message, this.#log.element, this.#facts];
    this.element = withAttributes(create('aside', create('div', ...this.#form.elements, ...parts)), {
      id: 'playground',
      'aria-label': t('Playground'),
    });
    if (!stored) Object.assign(viewer, { view: 'chase', hud: true });
    this.#reset(stored && explain(stored));
  }

  /** Call it once the panel is on the page, from which the plots take their size. */
  drawPlots(): void {
    this.#log.draw();
  }

  get stored(): StoredDemo | undefined {
    return this.#trip && { ...this.#trip, ...this.#form.setup, versions: DEMO_VERSIONS };
  }

  /** Ends the run, and sets it up afresh on a new version of the map. The code and the fields stay as they are. */
  changeMap(map: RoadMap): void {
    const isTripLost = !!this.#trip && !isPossible(map, this.#trip);
    this.#leaveMap();
    this.#map = map;
    if (isTripLost || !this.#trip) this.#trip = chooseTrip(map, null, null);
    this.#reset(isTripLost ? t('The map has changed under the start or the goal, so the run has new ones.') : '');
  }

  /** Drops all that was made for the present map, or is shown on it. */
  #leaveMap(): void {
    this.#building?.abort();
    this.#runner?.dispose();
    this.#navMesh?.dispose();
    this.#building = this.#runner = this.#navMesh = undefined;
    this.#run.disabled = false;
    this.#facts.textContent = '';
    this.#log.clear();
    this.#log.draw();
    this.#viewer.setEgo(null);
    this.#viewer.setActors([]);
    this.#viewer.setRoute(null);
    this.#viewer.setSignalStates({});
  }

  #setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#run.textContent = t(isPlaying ? 'Pause' : 'Run');
  }

  #fail(error: unknown): void {
    this.#isStale = true;
    this.#setPlaying(false);
    this.#message.textContent = messageOf(error);
  }

  /** Builds the mesh for pedestrians, and then resets the run with `note`. */
  async #buildNavMesh(setup: DemoSetup, note?: string): Promise<void> {
    this.#message.textContent = t('Preparing the pavements…');
    if (this.#building) return;
    const { signal } = (this.#building = new AbortController());
    this.#run.disabled = true;
    try {
      const { buildNavMesh } = await import('laneway/nav');
      const navMesh = await buildNavMesh(this.#map, { ...demoNavOptions(this.#map, setup), signal });
      if (signal.aborted) return navMesh.dispose();
      this.#navMesh = navMesh;
      this.#reset(note);
    } catch (error) {
      if (signal.aborted) return;
      this.#fail(error);
    }
    this.#building = undefined;
    this.#run.disabled = false;
  }

  /** Puts a new run at its start, paused. If that succeeds, a `note` is shown in place of any other message. */
  #reset(note?: string): void {
    const setup = this.stored;
    const { driverKind } = this.#form;
    this.#runner?.dispose();
    this.#runner = undefined;
    this.#isStale = false;
    this.#setPlaying(false);
    this.#message.textContent = '';
    this.#manual.element.hidden = driverKind !== 'hand';
    try {
      if (!setup) throw new Error(t('This map has no driving lane.'));
      if (setup.pedestrians && !this.#navMesh) return void this.#buildNavMesh(setup, note);
      const drivers: Record<DriverKind, Driver> = {
        code: setup.code,
        hand: (speed) => this.#manual.control(speed),
        follower: undefined,
      };
      this.#runner = new Runner(
        this.#viewer,
        this.#map,
        { ...setup, navMesh: this.#navMesh },
        drivers[driverKind],
        this.#log,
        (): void => this.#showFacts(),
      );
      this.#runner.show();
      const { placed, pedestrians } = this.#runner.demo.simulation;
      if (placed < setup.vehicles) this.#message.textContent = t('Only {} vehicles fit on this map.', placed);
      if (setup.pedestrians && !pedestrians.count)
        this.#message.textContent = t('There is no pavement for pedestrians.');
      if (note) this.#message.textContent = note;
    } catch (error) {
      this.#fail(error);
    }
  }

  #showFacts(): void {
    if (!this.#runner) return;
    const { simulation } = this.#runner.demo;
    this.#facts.textContent = t(
      '{} s · collisions: {} · state {}',
      simulation.time.toFixed(1),
      this.#runner.collisions,
      simulation.hash(),
    );
  }

  /** Plays or pauses. With `isStep`, it makes one step and stays paused. */
  async #play(keepsPlaying: boolean, isStep: boolean = false): Promise<void> {
    if (this.#isStale && (keepsPlaying || isStep)) this.#reset();
    const runner = this.#runner;
    this.#setPlaying(keepsPlaying && !!runner);
    if (!runner || this.#busyWith === runner || !(keepsPlaying || isStep)) return;
    this.#busyWith = runner;
    this.#facts.setAttribute('aria-busy', 'true');
    this.#step.disabled = false;
    this.#message.textContent = '';
    try {
      await runner.play(() => (this.#isPlaying ? SPEEDS[this.#speed.selectedIndex] : 0));
    } catch (error) {
      if (runner !== this.#runner) return;
      runner.dispose(); // This ends a controller that is still looping.
      this.#runner = undefined;
      this.#fail(error);
    } finally {
      if (this.#busyWith === runner) this.#busyWith = undefined;
      this.#facts.setAttribute('aria-busy', String(!!this.#busyWith));
    }
  }

  dispose(): void {
    this.#closing.abort();
    this.#leaveMap();
    this.#log.dispose();
    this.#form.dispose();
    Object.assign(this.#viewer, { view: null, hud: false });
  }
}
