// The buttons that play, pause and step a source, go from mark to mark, and set the speed.
import { create, withAttributes } from '../dom.ts';
import { t } from './chinese.ts';
import { iconButton, setIcon } from './controls.ts';
import { type Run, SPEEDS, type TimelineState, type Transport } from './source.ts';

export function speedMenu(speeds: number[], speed: number, onChoice: (speed: number) => void): HTMLSelectElement {
  const options = speeds.map((factor) => new Option(`${factor}×`, undefined, false, factor === speed));
  const menu = withAttributes(create('select', ...options), { 'aria-label': t('Speed') });
  menu.addEventListener('change', (): void => onChoice(speeds[menu.selectedIndex]));
  return menu;
}

export class Buttons {
  readonly elements: HTMLElement[];
  readonly #run: Run;
  readonly #transport: Transport;
  readonly #play: HTMLButtonElement;
  readonly #toMarks: HTMLButtonElement[];

  constructor(run: Run, transport: Transport, state: TimelineState) {
    this.#run = run;
    this.#transport = transport;
    const stepBy = (steps: number): void => {
      transport.pause();
      transport.scrubTo((Math.round(run.time / run.step) + steps) * run.step);
    };
    const toPrevious = (): void =>
      transport.scrubTo(run.marks.filter(({ time }) => time < run.time - run.step / 2).pop()?.time ?? 0);
    const toNext = (): void =>
      transport.scrubTo(run.marks.find(({ time }) => time > run.time + run.step / 2)?.time ?? run.duration);
    this.#play = iconButton('play', t('Play'), (): void =>
      transport.isPlaying ? transport.pause() : transport.play(),
    );
    this.#toMarks = [
      iconButton('previous', t('Previous event'), toPrevious),
      iconButton('next', t('Next event'), toNext),
    ];
    this.elements = [
      this.#toMarks[0],
      iconButton('back', t('Step back'), (): void => stepBy(-1)),
      this.#play,
      iconButton('forth', t('Step'), (): void => stepBy(1)),
      this.#toMarks[1],
      speedMenu(SPEEDS, state.speed, (speed): void => void (state.speed = speed)),
    ];
  }

  update(): void {
    const { isPlaying } = this.#transport;
    setIcon(this.#play, isPlaying ? 'pause' : 'play', t(isPlaying ? 'Pause' : 'Play'));
    for (const button of this.#toMarks) button.hidden = !this.#run.marks.length;
  }
}
