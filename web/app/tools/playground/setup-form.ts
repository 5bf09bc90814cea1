// The fields that set a run up, and the editor for its controller.
import { javascript } from '@codemirror/lang-javascript';
import { basicSetup, EditorView } from 'codemirror';
import { create, withAttributes } from '../../shell/dom.ts';
import { numberInput, row, selectOf } from '../../shell/kit/fields.ts';
import { t } from './chinese.ts';
import { type PresetName, PRESETS } from './presets.ts';
import type { StoredDemo } from './stored-demo.ts';

export type Setup = Pick<StoredDemo, 'seed' | 'vehicles' | 'pedestrians' | 'code'>;
export type DriverKind = 'code' | 'hand' | 'follower';
export type FormHooks = {
  /** Is called when a field has changed, but not for the code. */
  onChange: () => void;
  onCodeEdit: () => void;
};

const MAX_VEHICLES = 10_000;
const MAX_PEDESTRIANS = 2000;
const USUAL: Setup = { ...PRESETS['Adaptive cruise'], seed: 1 };

const countInput = (value: number, max: number): HTMLInputElement =>
  Object.assign(numberInput(value, 1), { min: '0', max: String(max) });

export class SetupForm {
  readonly elements: HTMLElement[];
  readonly #editor: EditorView;
  readonly #driver: HTMLSelectElement = withAttributes(
    selectOf({
      code: t('Your code'),
      hand: t('By hand'),
      follower: t('Built-in follower'),
    } satisfies Record<DriverKind, string>),
    { 'aria-label': t('Driven by') },
  );
  readonly #seed: HTMLInputElement;
  readonly #vehicles: HTMLInputElement;
  readonly #pedestrians: HTMLInputElement;

  /** Without a stored set-up it starts with the usual one, and with `lastCode` if the user has written any. */
  constructor(stored: Setup | undefined, lastCode: string | undefined, { onChange, onCodeEdit }: FormHooks) {
    const { code, vehicles, pedestrians, seed } = stored ?? { ...USUAL, code: lastCode ?? USUAL.code };
    this.#seed = countInput(seed, Number.MAX_SAFE_INTEGER);
    this.#vehicles = countInput(vehicles, MAX_VEHICLES);
    this.#pedestrians = countInput(pedestrians ?? 0, MAX_PEDESTRIANS);
    const onEdit = EditorView.updateListener.of(({ docChanged }): void => {
      if (docChanged) onCodeEdit();
    });
    const label = EditorView.contentAttributes.of({ 'aria-label': t('Your code'), tabindex: '0' });
    this.#editor = new EditorView({
      doc: typeof code === 'string' ? code : '',
      extensions: [basicSetup, javascript(), EditorView.lineWrapping, onEdit, label],
    });
    const fields = row(
      this.#presetMenu(code),
      this.#driver,
      create('label', t('Seed'), this.#seed),
      create('label', t('Vehicles'), this.#vehicles),
      create('label', t('Pedestrians'), this.#pedestrians),
    );
    fields.addEventListener('change', onChange);
    this.elements = [fields, this.#editor.dom];
  }

  /** The menu starts blank unless `code` is one of the examples. */
  #presetMenu(code: string): HTMLSelectElement {
    const names = Object.keys(PRESETS) as PresetName[];
    const menu = create('select', ...names.map((name) => new Option(t(name))));
    menu.setAttribute('aria-label', t('Example'));
    menu.selectedIndex = names.findIndex((name) => PRESETS[name].code === code);
    menu.addEventListener('change', (): void => {
      const preset = PRESETS[names[menu.selectedIndex]];
      // The example goes in as an edit, so that undo brings the user's text back.
      this.#editor.dispatch({ changes: { from: 0, to: this.#editor.state.doc.length, insert: preset.code } });
      this.#vehicles.valueAsNumber = preset.vehicles;
    });
    return menu;
  }

  get driverKind(): DriverKind {
    return this.#driver.value as DriverKind;
  }

  get setup(): Setup {
    return {
      seed: this.#seed.valueAsNumber,
      vehicles: Math.min(this.#vehicles.valueAsNumber, MAX_VEHICLES),
      pedestrians: Math.min(this.#pedestrians.valueAsNumber, MAX_PEDESTRIANS) || undefined,
      code: this.#editor.state.doc.toString(),
    };
  }

  dispose(): void {
    this.#editor.destroy();
  }
}
