// The playground: an editor for a controller, and the controls of its run. All of it is fetched on demand.
import { javascript } from '@codemirror/lang-javascript';
import { basicSetup, EditorView } from 'codemirror';
import type { RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { NavMesh } from 'laneway/nav';
import { DEMO_VERSIONS, demoNavOptions, type DemoSetup } from 'laneway/sim';
import 'uplot/dist/uPlot.min.css';
import { messageOf } from '../../core/errors.ts';
import { create, download } from '../dom.ts';
import { numberInput, row, textButton } from '../fields.ts';
import { type Phrase, t } from '../language.ts';
import { RunLog } from './log.ts';
import { ManualDriver } from './manual.ts';
import './playground.css';
import { type PresetName, PRESETS } from './presets.ts';
import { Runner } from './runner.ts';
import { chooseTrip } from './trip.ts';

/** What a link holds of it. docs/playground.md gives the format. */
export type StoredDemo = DemoSetup & { code: string; versions: typeof DEMO_VERSIONS };

const DRIVERS: Phrase[] = ['Your code', 'By hand', 'Built-in follower'];
const SPEEDS = [1, 2, 5, 20, 0.25];
const [MAX_VEHICLES, MAX_PEDESTRIANS] = [10_000, 2000];

const choice = (name: Phrase, options: string[]): HTMLSelectElement =>
  Object.assign(create('select', ...options.map((text) => new Option(text))), { ariaLabel: t(name) });
const numberField = (value: number, max: number): HTMLInputElement =>
  Object.assign(numberInput(value, 1), { min: '0', max: String(max) });

const button = (name: Phrase, onClick: () => void): HTMLButtonElement => textButton(t(name), onClick);

export class Playground {
  readonly element: HTMLElement;
  readonly #viewer: LanewayViewer;
  readonly #map: RoadMap;
  readonly #trip: Pick<DemoSetup, 'start' | 'goal'> | undefined;
  readonly #closing: AbortController = new AbortController();
  readonly #manual: ManualDriver = new ManualDriver(this.#closing.signal);
  readonly #log: RunLog = new RunLog();
  readonly #editor: EditorView;
  readonly #driver: HTMLSelectElement = choice(
    'Driven by',
    DRIVERS.map((name) => t(name)),
  );
  readonly #speed: HTMLSelectElement = choice(
    'Speed',
    SPEEDS.map((factor) => `${factor}×`),
  );
  readonly #seed: HTMLInputElement;
  readonly #vehicles: HTMLInputElement;
  readonly #pedestrians: HTMLInputElement;
  readonly #run: HTMLButtonElement = button('Run', (): void => void this.#play(!this.#isPlaying));
  readonly #step: HTMLButtonElement = button('Step', (): void => void this.#play(false, true));
  readonly #message: HTMLElement = Object.assign(create('p'), { role: 'alert' });
  readonly #facts: HTMLElement = create('output');
  /** Built when pedestrians are first asked for. */
  #navMesh?: NavMesh;
  #isBuilding: boolean = false;
  #runner?: Runner;
  #busyWith?: Runner;
  #isPlaying: boolean = false;
  /** Whether the code has changed, or failed, since the run began. */
  #isStale: boolean = false;

  /** Nothing of a stored demo's code runs until Run is pressed. */
  constructor(viewer: LanewayViewer, map: RoadMap, stored?: StoredDemo, lastCode?: string) {
    const names = Object.keys(PRESETS) as PresetName[];
    const presets = choice(
      'Example',
      names.map((name) => t(name)),
    );
    const usual = PRESETS['Adaptive cruise'];
    const { code, vehicles, seed } = stored ?? { code: lastCode ?? usual.code, vehicles: usual.vehicles, seed: 1 };
    this.#viewer = viewer;
    this.#map = map;
    this.#trip = stored ? { start: stored.start, goal: stored.goal } : chooseTrip(map, viewer.route, viewer.selected);
    this.#seed = numberField(seed, Number.MAX_SAFE_INTEGER);
    this.#vehicles = numberField(vehicles, MAX_VEHICLES);
    this.#pedestrians = numberField(stored?.pedestrians ?? 0, MAX_PEDESTRIANS);
    const onEdit = EditorView.updateListener.of(({ docChanged }): void => void (this.#isStale ||= docChanged));
    const label = EditorView.contentAttributes.of({ 'aria-label': t('Your code'), tabindex: '0' });
    this.#editor = new EditorView({
      doc: typeof code === 'string' ? code : '',
      extensions: [basicSetup, javascript(), EditorView.lineWrapping, onEdit, label],
    });
    presets.selectedIndex = names.findIndex((name) => PRESETS[name].code === code);
    presets.addEventListener('change', (): void => {
      const preset = PRESETS[names[presets.selectedIndex]];
      // As an edit, so that undo brings the user's text back.
      this.#editor.dispatch({ changes: { from: 0, to: this.#editor.state.doc.length, insert: preset.code } });
      this.#vehicles.valueAsNumber = preset.vehicles;
    });
    const settings = row(
      presets,
      this.#driver,
      create('label', t('Seed'), this.#seed),
      create('label', t('Vehicles'), this.#vehicles),
      create('label', t('Pedestrians'), this.#pedestrians),
    );
    settings.addEventListener('change', (): void => this.#reset());
    const controls = row(
      this.#run,
      this.#step,
      button('Reset', (): void => this.#reset()),
      this.#speed,
      button('Save CSV', (): void => download(this.#log.toCsv(), 'run.csv')),
    );
    this.#run.className = 'primary';
    this.#step.disabled = !!stored || lastCode !== undefined;
    this.#facts.ariaLive = 'off';
    this.element = create(
      'div',
      settings,
      this.#editor.dom,
      this.#manual.element,
      controls,
      this.#message,
      this.#log.element,
      this.#facts,
    );
    if (!stored) Object.assign(viewer, { view: 'chase', hud: true });
    this.#reset(stored);
  }

  /** They take their size from the page. */
  drawPlots(): void {
    this.#log.draw();
  }

  #explain({ versions }: StoredDemo): void {
    const isSame = versions?.model === DEMO_VERSIONS.model && versions.observation === DEMO_VERSIONS.observation;
    const notes = [
      t('This code came with the link. It runs, without network or access to this page, when you press Run.'),
    ];
    if (!isSame) notes.push(t('It was made with another version of the simulation, so this replay may differ.'));
    this.#message.textContent = notes.join(' ');
  }

  get stored(): StoredDemo | undefined {
    const [seed, vehicles] = [this.#seed.valueAsNumber, Math.min(this.#vehicles.valueAsNumber, MAX_VEHICLES)];
    const pedestrians = Math.min(this.#pedestrians.valueAsNumber, MAX_PEDESTRIANS) || undefined;
    return (
      this.#trip && {
        ...this.#trip,
        seed,
        vehicles,
        pedestrians,
        code: this.#editor.state.doc.toString(),
        versions: DEMO_VERSIONS,
      }
    );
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

  async #buildNavMesh(setup: DemoSetup, fromLink?: StoredDemo): Promise<void> {
    this.#message.textContent = t('Preparing the pavements…');
    if (this.#isBuilding) return;
    this.#isBuilding = this.#run.disabled = true;
    const { signal } = this.#closing;
    try {
      const { buildNavMesh } = await import('laneway/nav');
      this.#navMesh = await buildNavMesh(this.#map, { ...demoNavOptions(this.#map, setup), signal });
      if (!signal.aborted) this.#reset(fromLink);
    } catch (error) {
      this.#fail(error);
    }
    this.#isBuilding = this.#run.disabled = false;
  }

  #reset(fromLink?: StoredDemo): void {
    const [setup, kind] = [this.stored, this.#driver.selectedIndex];
    this.#runner?.dispose();
    this.#runner = undefined;
    this.#isStale = false;
    this.#setPlaying(false);
    this.#message.textContent = '';
    this.#manual.element.hidden = kind !== 1;
    try {
      if (!setup) throw new Error(t('This map has no driving lane.'));
      if (setup.pedestrians && !this.#navMesh) return void this.#buildNavMesh(setup, fromLink);
      const driver = [setup.code, this.#manual.control.bind(this.#manual), undefined][kind];
      this.#runner = new Runner(
        this.#viewer,
        this.#map,
        { ...setup, navMesh: this.#navMesh },
        driver,
        this.#log,
        (): void => this.#showFacts(),
      );
      this.#runner.show();
      const { placed, pedestrians } = this.#runner.demo.simulation;
      if (placed < setup.vehicles) this.#message.textContent = t('Only {} vehicles fit on this map.', placed);
      if (setup.pedestrians && !pedestrians.count)
        this.#message.textContent = t('There is no pavement for pedestrians.');
      if (fromLink) this.#explain(fromLink);
    } catch (error) {
      this.#fail(error);
    }
  }

  #showFacts(): void {
    if (!this.#runner) return;
    const {
      collisions,
      demo: { simulation },
    } = this.#runner;
    this.#facts.textContent = t(
      '{} s · collisions: {} · state {}',
      simulation.time.toFixed(1),
      collisions,
      simulation.hash(),
    );
  }

  async #play(keepsPlaying: boolean, isStep: boolean = false): Promise<void> {
    if (this.#isStale && (keepsPlaying || isStep)) this.#reset();
    const runner = this.#runner;
    this.#setPlaying(keepsPlaying && !!runner);
    if (!runner || this.#busyWith === runner || !(keepsPlaying || isStep)) return;
    this.#busyWith = runner;
    this.#facts.ariaBusy = 'true';
    this.#step.disabled = false;
    this.#message.textContent = '';
    try {
      await runner.play(() => (this.#isPlaying ? SPEEDS[this.#speed.selectedIndex] : 0));
    } catch (error) {
      if (runner !== this.#runner) return;
      runner.dispose(); // ends a controller that is still looping
      this.#runner = undefined;
      this.#fail(error);
    } finally {
      if (this.#busyWith === runner) this.#busyWith = undefined;
      this.#facts.ariaBusy = String(!!this.#busyWith);
    }
  }

  dispose(): void {
    this.#closing.abort();
    this.#runner?.dispose();
    this.#runner = undefined;
    this.#navMesh?.dispose();
    this.#log.dispose();
    this.#editor.destroy();
    this.#viewer.setEgo(null);
    this.#viewer.setActors([]);
    this.#viewer.setRoute(null);
    this.#viewer.setSignalStates({});
    Object.assign(this.#viewer, { view: null, hud: false });
  }
}
