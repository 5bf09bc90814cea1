// Draws a matched trace, and replays it on a timeline.
import type { Point } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Marker, Overlay } from 'laneway/three';
import { checkbox, create, definitions, withAttributes } from '../../shell/dom.ts';
import { lastOf } from '../../shell/lists.ts';
import { t } from './chinese.ts';
import { type Sample, stretchesOf } from './samples.ts';
import './trace.css';

const SPEEDS = [1, 2, 5, 20];
const RAW_LINE = { color: '#e69f00', width: 0.1, minPixels: 2 };
const MATCHED_LINE = { width: 1.2, minPixels: 6, opacity: 0.8, chevrons: true };
const VEHICLE = { size: 3.4, minPixels: 26 };
/** A camera that follows the vehicle comes at least this many metres close. */
const FOLLOW_DISTANCE = 150;
/** The slider rounds its value, so times within this many seconds count as equal. */
const TIME_SLACK = 1e-6;
/**
 * The first view spans the trace, or at least `minSpan` metres, from `distance` times that span. It counts on no more of
 * a wide window than `maxAspect` times its height, since cards cover the rest.
 */
const OVERVIEW = { minSpan: 30, distance: 1.8, maxAspect: 1.2, tilt: 0.4 };

const flat = (points: Point[]): number[] => points.flatMap(({ x, y, z }) => [x, y, z]);

function rangeOf(values: number[]): { middle: number; size: number } {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  return { middle: (low + high) / 2, size: high - low };
}

export class Replay {
  readonly element: HTMLElement;
  readonly #viewer: LanewayViewer;
  readonly #summary: HTMLElement = create('p');
  readonly #timeline: HTMLInputElement = withAttributes(create('input'), {
    type: 'range',
    class: 'trace-timeline',
    min: '0',
    step: 'any',
    value: '0',
    'aria-label': t('Time'),
  });
  readonly #play: HTMLElement = Object.assign(create('button', t('Play')), { className: 'plain' });
  readonly #speed: HTMLSelectElement = withAttributes(
    create('select', ...SPEEDS.map((factor) => new Option(`${factor}×`, String(factor)))),
    { 'aria-label': t('Speed') },
  );
  readonly #follow: HTMLInputElement;
  readonly #facts: HTMLElement = create('dl');
  #samples: Sample[] = [];
  #overlays: Overlay[] = [];
  #vehicle?: Marker;
  /** The animation frame that is awaited while it plays, and otherwise 0. */
  #frame: number = 0;

  constructor(viewer: LanewayViewer) {
    const follow = checkbox(t('Follow'), false);
    const controls = Object.assign(create('div', this.#play, this.#speed, follow.label), { className: 'row' });
    this.#viewer = viewer;
    this.#follow = follow.input;
    this.element = create('div', this.#summary, this.#timeline, controls, this.#facts);
    this.#play.addEventListener('click', (): void => (this.#frame ? this.#pause() : this.#start()));
    for (const input of [this.#timeline, this.#follow]) input.addEventListener('input', (): void => this.#showMoment());
  }

  get #end(): number {
    return lastOf(this.#samples)?.time ?? 0;
  }

  /** Draws samples, of which at least one must be matched. The timeline stays where it is. */
  show(samples: Sample[]): void {
    const { layer } = this.#viewer;
    if (!layer) return;
    const centres = samples.flatMap(({ match }) => match?.centre ?? []);
    this.#samples = samples;
    this.#overlays = [
      layer.addLine(flat(samples), RAW_LINE),
      ...stretchesOf(centres).map((stretch) => layer.addLine(flat(stretch), MATCHED_LINE)),
    ];
    this.#vehicle = layer.addMarker(samples[0], VEHICLE);
    this.#timeline.max = String(this.#end);
    const points = t(samples.length === 1 ? '{} point' : '{} points', samples.length.toLocaleString('en'));
    this.#summary.textContent = `${points}, ${t('{} on lanes', centres.length.toLocaleString('en'))}`;
    this.#showMoment();
  }

  /** Pauses, and takes the trace off the map. */
  clear(): void {
    this.#pause();
    for (const overlay of this.#overlays.splice(0)) overlay.remove();
    this.#vehicle?.remove();
    this.#vehicle = undefined;
  }

  flyToWhole(): void {
    const matches = this.#samples.flatMap(({ match }) => match ?? []);
    const x = rangeOf(matches.map((match) => match.x));
    const y = rangeOf(matches.map((match) => match.y));
    const span = Math.max(x.size / Math.min(innerWidth / innerHeight, OVERVIEW.maxAspect), y.size, OVERVIEW.minSpan);
    this.#viewer.flyTo({
      target: { x: x.middle, y: y.middle, z: matches[0].z },
      distance: OVERVIEW.distance * span,
      tilt: OVERVIEW.tilt,
    });
  }

  #showMoment(): void {
    const now = this.#timeline.valueAsNumber + TIME_SLACK;
    const sample = this.#samples.reduce((latest, each) => (each.time <= now ? each : latest));
    const { match } = sample;
    const target = match?.centre ?? sample;
    this.#vehicle?.moveTo(target);
    const view = this.#viewer.getCamera();
    if (this.#follow.checked && view)
      this.#viewer.setCamera({ ...view, target, distance: Math.min(view.distance, FOLLOW_DISTANCE) });
    const lane = match
      ? {
          Road: match.road,
          Lane: match.lane,
          s: `${match.s.toFixed(1)} m`,
          Confidence: `${Math.round(100 * match.confidence)}%`,
        }
      : { Lane: t('none near') };
    const time = t('{} of {} s', sample.time.toFixed(1), this.#end.toFixed(1));
    this.#facts.replaceChildren(...definitions({ Time: time, ...lane }, t));
  }

  #start(): void {
    if (this.#timeline.valueAsNumber >= this.#end - TIME_SLACK) this.#timeline.valueAsNumber = 0;
    this.#play.textContent = t('Pause');
    this.#advanceFrom(performance.now());
  }

  #pause(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#play.textContent = t('Play');
  }

  #advanceFrom(beforeMs: number): void {
    this.#frame = requestAnimationFrame((nowMs): void => {
      const time = this.#timeline.valueAsNumber + (Math.max(nowMs - beforeMs, 0) / 1000) * Number(this.#speed.value);
      this.#timeline.valueAsNumber = time;
      this.#showMoment();
      if (time >= this.#end) this.#pause();
      else this.#advanceFrom(nowMs);
    });
  }
}
