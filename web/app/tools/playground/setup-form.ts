// The menus and the fields that set a run up.
import { create, withAttributes } from '../../shell/dom.ts';
import { numberInput, row, selectOf } from '../../shell/kit/fields.ts';
import { t } from './chinese.ts';
import { PRESET_NAMES, presetOf, PRESETS } from './presets.ts';
import { type DriverKind, MAX_PEDESTRIANS, MAX_VEHICLES } from './setup.ts';
import type { Workbench } from './workbench.ts';

const MOST = { seed: Number.MAX_SAFE_INTEGER, vehicles: MAX_VEHICLES, pedestrians: MAX_PEDESTRIANS };
const DATE: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' };

export class SetupForm {
  readonly element: HTMLElement;
  readonly #bench: Workbench;
  readonly #examples: HTMLSelectElement = withAttributes(create('select'), { 'aria-label': t('Example') });
  readonly #driver: HTMLSelectElement;
  readonly #vehicles: HTMLInputElement;
  /** These are the user's own programs in the menu, which lists them after the examples. */
  #programs: string[] = [];
  /** The menu was last filled for this code. */
  #listedFor?: string;

  constructor(bench: Workbench) {
    this.#bench = bench;
    const drivers: Record<DriverKind, string> = {
      code: t('Your code'),
      hand: t('By hand'),
      follower: t('Built-in follower'),
    };
    this.#driver = withAttributes(selectOf(drivers, bench.setup.driver), { 'aria-label': t('Driven by') });
    this.#driver.addEventListener('change', (): void => bench.change({ driver: this.#driver.value as DriverKind }));
    this.#examples.addEventListener('change', (): void => this.#loadChosen());
    this.#vehicles = this.#countInput('vehicles');
    this.element = row(
      this.#examples,
      this.#driver,
      create('label', t('Seed'), this.#countInput('seed')),
      create('label', t('Vehicles'), this.#vehicles),
      create('label', t('Pedestrians'), this.#countInput('pedestrians')),
    );
  }

  #countInput(name: keyof typeof MOST): HTMLInputElement {
    const value = this.#bench.setup[name];
    const input = numberInput(Number.isNaN(value) ? undefined : value, 1);
    input.addEventListener('input', (): void => {
      // An empty field for pedestrians means none.
      const isNone = name === 'pedestrians' && !input.value && !input.validity.badInput;
      this.#bench.change({ [name]: isNone ? 0 : input.valueAsNumber });
    });
    return Object.assign(input, { min: '0', max: String(MOST[name]) });
  }

  #loadChosen(): void {
    const { value } = this.#examples;
    const preset = PRESET_NAMES.find((name) => name === value);
    this.#listedFor = undefined;
    this.#bench.load(preset ? PRESETS[preset] : { code: this.#programs[Number(value)] });
    if (preset) this.#vehicles.valueAsNumber = PRESETS[preset].vehicles;
    this.#driver.value = this.#bench.setup.driver;
  }

  /** The menu names an example only while the whole code equals it, so that any other entry can always be chosen. */
  update(): void {
    const { setup, notebook } = this.#bench;
    if (setup.code === this.#listedFor) return;
    this.#listedFor = setup.code;
    const { own, earlier } = notebook.read();
    const dateOf = (time: number): string => new Date(time).toLocaleString(document.documentElement.lang, DATE);
    const programs = [
      { code: own.code, text: t('Your own code') },
      ...earlier.map(({ code, time }) => ({ code, text: t('Your code until {}', dateOf(time)) })),
    ].filter(({ code }) => code !== setup.code && !presetOf(code));
    this.#programs = programs.map(({ code }) => code);
    this.#examples.replaceChildren(
      Object.assign(new Option(t('Examples…'), ''), { disabled: true }),
      ...PRESET_NAMES.map((name) => new Option(t(name), name)),
      ...programs.map(({ text }, index) => new Option(text, String(index))),
    );
    this.#examples.value = presetOf(setup.code) ?? '';
  }
}
