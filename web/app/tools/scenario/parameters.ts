// Shows a scenario's parameters as fields.
import type { ParameterValues, ScenarioParameter } from 'laneway/scenario';
import { create, withAttributes } from '../../shell/dom.ts';
import { messageOf } from '../../shell/errors.ts';
import { field, selectOf, textButton } from '../../shell/kit/fields.ts';
import { t } from './chinese.ts';
import type { Staged } from './staged.ts';

type Control = HTMLInputElement | HTMLSelectElement;

export class ParameterForm {
  readonly element: HTMLElement;
  readonly #staged: Staged;
  readonly #controls: Map<string, Control> = new Map();
  readonly #fault: HTMLElement = withAttributes(create('p'), { role: 'alert', class: 'fault' });
  readonly #reset: HTMLButtonElement = textButton(t('Reset the parameters'), (): void => this.#apply({}));

  constructor(staged: Staged) {
    this.#staged = staged;
    const fields = staged.scenario.parameters.map((parameter) => this.#field(parameter));
    this.element = Object.assign(create('div', ...fields, this.#reset), { className: 'parameters' });
  }

  #field({ name, type, declared }: ScenarioParameter): HTMLElement {
    const control: Control =
      type === 'boolean'
        ? selectOf({ true: 'true', false: 'false' })
        : Object.assign(create('input'), { type: 'text', spellcheck: false });
    control.addEventListener('change', (): void => {
      // An emptied field goes back to the file's value.
      const { [name]: _former, ...others } = this.#staged.parameters;
      this.#apply(control.value.trim() ? { ...others, [name]: control.value } : others, control);
    });
    this.#controls.set(name, control);
    return Object.assign(field(name, control), { title: t('{}, declared as {}', name, declared) });
  }

  /** A value that is refused stays in its field, with the reason under it. */
  #apply(parameters: ParameterValues, control?: Control): void {
    this.#staged.setParameters(parameters).catch((error: unknown): void => {
      control?.setAttribute('aria-invalid', 'true');
      this.#fault.textContent = messageOf(error);
      (control?.parentElement ?? this.#reset).after(this.#fault);
    });
  }

  /** Call it when the scenario has changed. */
  update(): void {
    const { scenario, parameters } = this.#staged;
    for (const { name, value } of scenario.parameters) {
      const control = this.#controls.get(name);
      if (!control) continue;
      // The user may be in the next field already, whose text is replaced only if its value has changed.
      if (control !== document.activeElement || control.dataset.value !== value || !control.value)
        control.value = value;
      control.dataset.value = value;
      control.removeAttribute('aria-invalid');
      control.classList.toggle('changed', name in parameters);
    }
    this.#fault.remove();
    this.#reset.hidden = !Object.keys(parameters).length;
  }
}
