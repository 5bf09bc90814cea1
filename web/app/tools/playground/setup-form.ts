// The menus and the fields that set a run up.
import { create, withAttributes } from '../../shell/dom.ts';
import { numberInput, selectOf } from '../../shell/kit/fields.ts';
import { type Phrase, t } from './chinese.ts';
import { USUAL_PASS_MARK } from './outcome.ts';
import type { Part } from './plan.ts';
import { PRESET_NAMES, presetOf, PRESETS, SCENARIO_PRESET } from './presets.ts';
import { type DriverKind, isSupplied, MAX_PASS_MARK, MAX_PEDESTRIANS, MAX_VEHICLES } from './setup.ts';
import { type Task, TASKS } from './tasks.ts';
import type { Workbench } from './workbench.ts';

/** An empty field stands for its `whenEmpty`. */
const FIELDS = {
  seed: { label: 'Seed', most: Number.MAX_SAFE_INTEGER, whenEmpty: Number.NaN },
  vehicles: { label: 'Vehicles', most: MAX_VEHICLES, whenEmpty: Number.NaN },
  pedestrians: { label: 'Pedestrians', most: MAX_PEDESTRIANS, whenEmpty: 0 },
  passMark: { label: 'Pass mark', most: MAX_PASS_MARK, whenEmpty: USUAL_PASS_MARK },
} satisfies Record<string, { label: Phrase; most: number; whenEmpty: number }>;
type FieldName = keyof typeof FIELDS;

const DATE: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' };

const valueOf = (name: FieldName, input: HTMLInputElement): number =>
  input.value || input.validity.badInput ? input.valueAsNumber : FIELDS[name].whenEmpty;

export class SetupForm {
  readonly element: HTMLElement;
  readonly #bench: Workbench;
  readonly #examples: HTMLSelectElement = withAttributes(create('select'), { 'aria-label': t('Example') });
  readonly #tasks: HTMLSelectElement;
  readonly #driver: HTMLSelectElement;
  /** These two stand in a scenario, in the places of the tasks and of the pedestrians. */
  readonly #entity: HTMLSelectElement = withAttributes(create('select'), { 'aria-label': t('Entity to drive') });
  readonly #controls: HTMLSelectElement = withAttributes(
    selectOf({ all: t('All controls'), pedals: t('Pedals only') }),
    {
      'aria-label': t('Controls'),
      title: t('With the pedals only, the scenario steers.'),
    },
  );
  readonly #inputs: Map<FieldName, HTMLInputElement> = new Map();
  /** These are the user's own programs in the menu, which lists them after the examples. */
  #programs: string[] = [];
  /** The menu was last filled for this code. */
  #listedFor?: string;

  /** `onTask` may have to open another map. */
  constructor(bench: Workbench, onTask: (task: Task) => void) {
    this.#bench = bench;
    const drivers: Record<DriverKind, string> = {
      code: t('Your code'),
      hand: t('By hand'),
      follower: t('Built-in follower'),
    };
    this.#driver = withAttributes(selectOf(drivers, bench.setup.driver), { 'aria-label': t('Driven by') });
    this.#driver.addEventListener('change', (): void => bench.change({ driver: this.#driver.value as DriverKind }));
    this.#examples.addEventListener('change', (): void => this.#loadChosen());
    const tasks = TASKS.map(({ id, title }, index) => new Option(`${index + 1}. ${title()}`, id));
    this.#tasks = withAttributes(create('select', new Option(t('No task'), ''), ...tasks), { 'aria-label': t('Task') });
    this.#tasks.addEventListener('change', (): void => {
      const task = TASKS.find(({ id }) => id === this.#tasks.value);
      if (task) onTask(task);
      else bench.leaveTask();
    });
    this.#entity.append(...(bench.staged?.scenario.entities ?? []).map(({ name }) => new Option(name, name)));
    this.#entity.addEventListener('change', (): void => bench.changePart({ entity: this.#entity.value }));
    this.#controls.addEventListener('change', (): void =>
      bench.changePart({ controls: this.#controls.value as Part['controls'] }),
    );
    const menus = Object.assign(
      create('div', bench.staged ? this.#entity : this.#tasks, this.#examples, this.#driver),
      { className: 'menus' },
    );
    const fields = (Object.keys(FIELDS) as FieldName[]).map((name) =>
      bench.staged && name === 'pedestrians' ? this.#controls : this.#field(name),
    );
    const numbers = Object.assign(create('div', ...fields), { className: 'numbers' });
    this.element = Object.assign(create('div', menus, numbers), { className: 'setup' });
  }

  #field(name: FieldName): HTMLElement {
    const { label, most, whenEmpty } = FIELDS[name];
    const value = this.#bench.setup[name];
    const input = numberInput(Number.isNaN(value) ? undefined : value, name === 'passMark' ? 'any' : 1);
    Object.assign(input, { min: '0', max: String(most), placeholder: Number.isNaN(whenEmpty) ? '' : whenEmpty });
    input.addEventListener('input', (): void => this.#bench.change({ [name]: valueOf(name, input) }));
    this.#inputs.set(name, input);
    return create('label', create('span', t(label)), input);
  }

  #loadChosen(): void {
    const { value } = this.#examples;
    const preset = PRESET_NAMES.find((name) => name === value);
    this.#listedFor = undefined;
    this.#bench.load(preset ? PRESETS[preset] : { code: this.#programs[Number(value)] });
  }

  update(): void {
    const { setup, task, part } = this.#bench;
    for (const [name, input] of this.#inputs) {
      // What is being typed stays as it is.
      if (!Object.is(valueOf(name, input), setup[name])) input.valueAsNumber = setup[name];
      input.disabled = !!task && name !== 'seed';
    }
    // Setting a menu's value would disturb a user who has it open.
    if (this.#driver.value !== setup.driver) this.#driver.value = setup.driver;
    if (this.#tasks.value !== (task?.id ?? '')) this.#tasks.value = task?.id ?? '';
    if (part && this.#entity.value !== part.entity) this.#entity.value = part.entity;
    if (part && this.#controls.value !== part.controls) this.#controls.value = part.controls;
    if (setup.code !== this.#listedFor) this.#listPrograms();
  }

  /** The menu names an example only while the whole code equals it, so that any other entry can always be chosen. */
  #listPrograms(): void {
    const { setup, notebook } = this.#bench;
    this.#listedFor = setup.code;
    const { own, earlier } = notebook.read();
    const dateOf = (time: number): string => new Date(time).toLocaleString(document.documentElement.lang, DATE);
    const programs = [
      { code: own.code, text: t('Your own code') },
      ...earlier.map(({ code, time }) => ({ code, text: t('Your code until {}', dateOf(time)) })),
    ].filter(({ code }) => code !== setup.code && !isSupplied(code));
    this.#programs = programs.map(({ code }) => code);
    this.#examples.replaceChildren(
      Object.assign(new Option(t('Examples…'), ''), { disabled: true }),
      ...PRESET_NAMES.map(
        (name) => new Option(name === SCENARIO_PRESET ? t('{}, for scenarios', t(name)) : t(name), name),
      ),
      ...programs.map(({ text }, index) => new Option(text, String(index))),
    );
    this.#examples.value = presetOf(setup.code) ?? '';
  }
}
