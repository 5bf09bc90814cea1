// The editor's choice between a junction and a bridge at each crossing, and its offer of junctions to an older sketch.
import type { SketchBridge, SketchCrossing } from 'laneway/terrain';
import { create } from '../../shell/dom.ts';
import { field, row, selectOf, textButton } from '../../shell/kit/fields.ts';
import { t } from './chinese.ts';
import type { Drawing } from './drawing.ts';
import { rounded } from './edits.ts';

const JUNCTION = 'junction';

/** Gives the bridges that these crossings ask for, each at the place where its roads cross now. */
const bridgesAt = (crossings: SketchCrossing[]): SketchBridge[] =>
  crossings.flatMap(({ roads, position, top }) => (top === null ? [] : { roads, position: rounded(position), top }));

function bridgeText({ roads }: SketchCrossing, top: 0 | 1): string {
  if (roads[0] !== roads[1]) return t('Bridge: road {} over {}', roads[top] + 1, roads[1 - top] + 1);
  return t(top ? 'Bridge: later pass on top' : 'Bridge: earlier pass on top');
}

export class CrossingFields {
  readonly element: HTMLElement = Object.assign(create('div'), { className: 'crossings' });
  readonly #change: (changes: Partial<Drawing>) => void;
  readonly #offer: HTMLElement[];
  /** The fields are kept from one drawing to the next, so that the one in use keeps the focus. */
  readonly #fields: { label: HTMLElement; select: HTMLSelectElement }[] = [];
  #crossings: SketchCrossing[] = [];

  constructor(change: (changes: Partial<Drawing>) => void) {
    this.#change = change;
    this.#offer = [
      create('p', t('This sketch is from before junctions, so its roads do not connect where they cross.')),
      row(textButton(t('Turn on junctions'), (): void => change({ junctions: true }))),
    ];
    this.element.append(...this.#offer);
  }

  #createField(index: number): { label: HTMLElement; select: HTMLSelectElement } {
    const select = selectOf({ [JUNCTION]: t('Junction') });
    select.append(new Option('', '0'), new Option('', '1'));
    select.addEventListener('change', (): void => {
      const top = select.value === JUNCTION ? null : (Number(select.value) as 0 | 1);
      const chosen = this.#crossings.map((crossing, i) => (i === index ? { ...crossing, top } : crossing));
      this.#change({ bridges: bridgesAt(chosen) });
    });
    return { label: this.element.appendChild(field(t('Crossing {}', index + 1), select)), select };
  }

  show({ junctions }: Drawing, crossings: SketchCrossing[]): void {
    this.#crossings = crossings;
    this.element.hidden = junctions && !crossings.length;
    for (const element of this.#offer) element.hidden = junctions;
    for (const { label } of this.#fields.splice(crossings.length)) label.remove();
    for (const [i, crossing] of crossings.entries()) {
      const { select } = (this.#fields[i] ??= this.#createField(i));
      for (const top of [0, 1] as const) select.options[1 + top].text = bridgeText(crossing, top);
      select.value = String(crossing.top ?? JUNCTION);
    }
  }
}
