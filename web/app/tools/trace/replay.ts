// The timeline and the buttons that replay a drawn trace.
import { checkbox, create, definitions, withAttributes } from '../../shell/dom.ts';
import { lastOf } from '../../shell/lists.ts';
import type { Shell } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { type Drawing, TIME_SLACK } from './drawing.ts';
import { type Playback, SPEEDS } from './recording.ts';

/** A camera that follows the vehicle comes at least this many metres close. */
const FOLLOW_DISTANCE = 150;

export class Replay {
  /** This has the summary, the timeline and the facts of the moment. */
  readonly element: HTMLElement;
  readonly controls: HTMLElement[];
  readonly #shell: Shell;
  readonly #drawing: Drawing;
  readonly #playback: Playback;
  /** The last sample has this time, in seconds. */
  readonly #end: number;
  readonly #timeline: HTMLInputElement;
  readonly #play: HTMLElement = Object.assign(create('button', t('Play')), { className: 'plain' });
  readonly #facts: HTMLElement = create('dl');
  /** The animation frame that is awaited while it plays, and otherwise 0. */
  #frame: number = 0;

  /** The controls write to `playback`, which outlives them. */
  constructor(shell: Shell, drawing: Drawing, playback: Playback) {
    const { samples } = drawing;
    this.#shell = shell;
    this.#drawing = drawing;
    this.#playback = playback;
    this.#end = lastOf(samples)?.time ?? 0;
    this.#timeline = withAttributes(create('input'), {
      type: 'range',
      class: 'trace-timeline',
      min: '0',
      max: String(this.#end),
      step: 'any',
      'aria-label': t('Time'),
    });
    const speeds = SPEEDS.map((factor) => new Option(`${factor}×`, String(factor), false, factor === playback.speed));
    const speed = withAttributes(create('select', ...speeds), { 'aria-label': t('Speed') });
    const follow = checkbox(t('Follow'), playback.follow);
    const points = t(samples.length === 1 ? '{} point' : '{} points', samples.length.toLocaleString('en'));
    const onLanes = t('{} on lanes', samples.filter(({ match }) => match).length.toLocaleString('en'));
    this.element = create('div', create('p', `${points}, ${onLanes}`), this.#timeline, this.#facts);
    this.controls = [this.#play, speed, follow.label];

    this.#play.addEventListener('click', (): void => (this.#frame ? this.pause() : this.#start()));
    this.#timeline.addEventListener('input', (): void => this.#goTo(this.#timeline.valueAsNumber, playback.follow));
    speed.addEventListener('change', (): void => void (playback.speed = Number(speed.value)));
    follow.input.addEventListener('input', (): void => {
      playback.follow = follow.input.checked;
      this.#goTo(playback.time, playback.follow);
    });
    // Opening the card leaves the camera where the user, or the sender of a link, has put it.
    this.#goTo(playback.time, false);
  }

  #goTo(time: number, movesCamera: boolean): void {
    const { viewer } = this.#shell;
    this.#timeline.valueAsNumber = this.#playback.time = Math.min(time, this.#end);
    const sample = this.#drawing.showMoment(time);
    const { match } = sample;
    const view = movesCamera && viewer.getCamera();
    if (view)
      viewer.setCamera({
        ...view,
        target: match?.centre ?? sample,
        distance: Math.min(view.distance, FOLLOW_DISTANCE),
      });
    const lane = match
      ? {
          Road: match.road,
          Lane: match.lane,
          s: `${match.s.toFixed(1)} m`,
          Confidence: `${Math.round(100 * match.confidence)}%`,
        }
      : { Lane: t('none near') };
    const moment = t('{} of {} s', sample.time.toFixed(1), this.#end.toFixed(1));
    this.#facts.replaceChildren(...definitions({ Time: moment, ...lane }, t));
  }

  #start(): void {
    if (this.#playback.time >= this.#end - TIME_SLACK) this.#playback.time = 0;
    this.#play.textContent = t('Pause');
    this.#advanceFrom(performance.now());
  }

  pause(): void {
    if (!this.#frame) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#play.textContent = t('Play');
    this.#shell.noteChange();
  }

  #advanceFrom(beforeMs: number): void {
    this.#frame = requestAnimationFrame((nowMs): void => {
      const { time, speed, follow } = this.#playback;
      this.#goTo(time + (Math.max(nowMs - beforeMs, 0) / 1000) * speed, follow);
      if (this.#playback.time >= this.#end) this.pause();
      else this.#advanceFrom(nowMs);
    });
  }
}
