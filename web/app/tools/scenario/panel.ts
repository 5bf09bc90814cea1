// The card of the scenario that is on the map.
import type { ScenarioDiagnostic, ScenarioRun } from 'laneway/scenario';
import { create, withAttributes } from '../../shell/dom.ts';
import { messageElement, messageOf } from '../../shell/errors.ts';
import { form, row, textButton } from '../../shell/kit/fields.ts';
import type { CardPanel } from '../../shell/tool.ts';
import { USUAL_PASS_MARK } from '../playground/outcome.ts';
import { setText } from '../playground/set-text.ts';
import { type Phrase, t } from './chinese.ts';
import { environmentText } from './environment.ts';
import { nameOf, titleOf } from './files.ts';
import { type GridState, VariationGrid } from './grid.ts';
import { ParameterForm } from './parameters.ts';
import type { Staged } from './staged.ts';
import { StoryboardTree } from './storyboard.ts';
import { Sweep } from './sweep.ts';
import { runUndriven } from './undriven.ts';

/** `drive` is absent where there is no playground. */
export type PanelHooks = {
  run: () => ScenarioRun | undefined;
  play: () => void;
  drive?: () => void;
  chooseOther: () => void;
  onClose: () => void;
};

const MAX_PROBLEMS = 100;
/** The results without a driver, and which sections are open, outlast the card. */
const sweeps = new WeakMap<Staged, Sweep>();
const openSections = new Map<Phrase, boolean>();

function section(name: Phrase, isUsuallyOpen: boolean, count: Node | string, ...children: Node[]): HTMLDetailsElement {
  const summary = create('summary', t(name), ' ', create('small', count));
  const details = Object.assign(create('details', summary, ...children), {
    open: openSections.get(name) ?? isUsuallyOpen,
  });
  summary.addEventListener('click', (): void => void openSections.set(name, !details.open));
  return details;
}

const problemItem = ({ severity, message, file, line }: ScenarioDiagnostic): HTMLElement =>
  Object.assign(
    create('li', messageElement(message), create('small', line ? t('{}, line {}', nameOf(file), line) : nameOf(file))),
    { className: severity },
  );

export class ScenarioPanel implements CardPanel {
  readonly title: string;
  readonly body: HTMLElement;
  readonly #staged: Staged;
  readonly #hooks: PanelHooks;
  readonly #parameters: ParameterForm;
  readonly #grid?: VariationGrid;
  readonly #runAll: HTMLButtonElement = textButton('', (): void => this.#toggleSweep());
  readonly #environment: HTMLElement = Object.assign(create('p'), { className: 'quiet' });
  readonly #fault: HTMLElement = withAttributes(create('p'), { role: 'alert', class: 'fault' });
  readonly #story: HTMLElement = create('div');
  readonly #problems: HTMLElement = withAttributes(create('ul'), { class: 'problems', tabindex: '0' });
  readonly #problemCount: Text = new Text();
  readonly #problemSection: HTMLElement;
  #tree?: StoryboardTree;
  /** A problem that playing has shown stays when the run goes back. */
  #listed: Set<string> = new Set();

  constructor(staged: Staged, hooks: PanelHooks) {
    const { scenario, sample } = staged;
    this.#staged = staged;
    this.#hooks = hooks;
    this.title = titleOf(scenario.path);
    this.#parameters = new ParameterForm(staged);
    this.#grid = sample && new VariationGrid(sample, (variation): void => this.#play(variation));
    this.#problemSection = section('Problems', true, this.#problemCount, this.#problems);
    const drive =
      hooks.drive && scenario.entities.length ? [textButton(t('Take the wheel'), hooks.drive, 'primary')] : [];
    const { parameters, storyboard, description } = scenario;
    const borrowed = staged.wish.borrowed?.map(nameOf).join(', ');
    const sweepRow = row(this.#runAll, create('small', t('without a driver')));
    const parts = [
      description && Object.assign(create('p', description), { className: 'description', title: description }),
      this.#environment,
      borrowed &&
        Object.assign(create('p', t('Taken from what you opened before: {}', borrowed)), { className: 'quiet' }),
      row(...drive, textButton(t('Other scenarios…'), hooks.chooseOther)),
      this.#problemSection,
      this.#grid &&
        section(
          'Variations',
          true,
          sample?.count.toLocaleString('en') ?? '',
          sweepRow,
          this.#fault,
          this.#grid.element,
        ),
      parameters.length > 0 && section('Parameters', !sample, String(parameters.length), this.#parameters.element),
      storyboard.length > 0 && section('Storyboard', !sample, '', this.#story),
    ];
    this.body = form(...parts.filter((part) => part instanceof Node));
    this.body.classList.add('scenario');
    this.showScenario();
  }

  #play(variation: number): void {
    this.#staged.chooseVariation(variation).then(
      (isChosen): void => (isChosen ? this.#hooks.play() : undefined),
      (error: unknown): void => setText(this.#fault, messageOf(error)),
    );
  }

  #toggleSweep(): void {
    const staged = this.#staged;
    const earlier = sweeps.get(staged);
    if (earlier?.isRunning) earlier.cancel();
    else {
      const sweep = Sweep.resumed(earlier, staged.key, staged);
      sweeps.set(staged, sweep);
      void sweep.run(staged, runUndriven, (): void => this.#showGrid());
    }
    this.#showGrid();
  }

  #showGrid(): void {
    const { key, scenario } = this.#staged;
    const state: GridState = {
      sweep: sweeps.get(this.#staged),
      key,
      passMark: USUAL_PASS_MARK,
      chosen: scenario.distribution?.variation,
    };
    this.#grid?.update(state);
    setText(this.#runAll, this.#grid?.buttonText(state) ?? '');
  }

  listProblems(diagnostics: readonly ScenarioDiagnostic[]): void {
    for (const diagnostic of diagnostics) {
      const key = JSON.stringify([diagnostic.file, diagnostic.line, diagnostic.message]);
      if (!this.#listed.has(key) && this.#listed.add(key).size <= MAX_PROBLEMS)
        this.#problems.append(problemItem(diagnostic));
    }
    const { size } = this.#listed;
    this.#problemCount.data = size > MAX_PROBLEMS ? t('the first {} of {}', MAX_PROBLEMS, size) : String(size);
    this.#problemSection.hidden = !size;
  }

  /** Call it when the variation or a parameter has changed. */
  showScenario(): void {
    const { storyboard, diagnostics } = this.#staged.scenario;
    this.#tree = new StoryboardTree(storyboard);
    this.#story.replaceChildren(this.#tree.element);
    this.#listed = new Set();
    this.#problems.replaceChildren();
    this.listProblems(diagnostics);
    setText(this.#fault, '');
    this.#parameters.update();
    this.#showGrid();
    this.#tree.update([]);
  }

  showMoment(): void {
    const run = this.#hooks.run();
    if (!run) return;
    this.#tree?.update(run.states);
    setText(this.#environment, environmentText(run.environment));
    this.listProblems(run.diagnostics);
  }

  /** The scenario follows a new version of its map by itself. */
  onReload(): void {}

  close(): void {
    sweeps.get(this.#staged)?.cancel();
    this.#hooks.onClose();
  }
}
