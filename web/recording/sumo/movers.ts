// Turns SUMO's vehicles and persons into sightings. SUMO gives the middle of the front, and degrees clockwise from north.
import { readClock } from '../../geo/trace-values.ts';
import { type Draft, idOf } from '../draft.ts';
import { invalidRecording } from '../faults.ts';
import { lightBits } from '../lights.ts';
import { numberIn } from '../numbers.ts';
import type { Attributes } from './elements.ts';
import { guessType, type Setup, typeOfClass, type VehicleType } from './setup.ts';

export const MOVERS = ['vehicle', 'person', 'container'] as const;
export type Mover = (typeof MOVERS)[number];

const RADIANS = Math.PI / 180;
const SECONDS_PER_DAY = 86_400;
/** These are the lights by the bits of the attribute `signals`. */
const SIGNALS = [
  [1, lightBits('indicatorRight', 'flashing')],
  [2, lightBits('indicatorLeft', 'flashing')],
  [4, lightBits('warningLights', 'flashing')],
  [8, lightBits('brakeLights', 'on')],
  [16, lightBits('lowBeam', 'on')],
  [32, lightBits('fogLights', 'on')],
  [64, lightBits('highBeam', 'on')],
  [128, lightBits('reversingLights', 'on')],
  [2048 | 4096 | 8192, lightBits('specialPurposeLights', 'flashing')],
];
/** The first steps of this many metres tell whether the coordinates are metres. */
const PROBE_METRES = 20;
/** They are not if they change by less than this share of that. */
const LEAST_PROGRESS = 0.01;

export class Movers {
  readonly #draft: Draft;
  readonly #setup: Setup;
  readonly #usual: Record<Mover, VehicleType>;
  #time = NaN;
  /** This is where the last vehicle was. Its passengers come next, at the same place. */
  #carrier = { x: NaN, y: NaN };
  #probe: { id: string; x: number; y: number; time: number; driven: number; moved: number } | undefined;

  constructor(draft: Draft, setup: Setup) {
    this.#draft = draft;
    this.#setup = setup;
    this.#usual = {
      vehicle: typeOfClass('passenger'),
      person: typeOfClass('pedestrian'),
      container: typeOfClass('container'),
    };
    draft.layout = 'SUMO';
    draft.map.georeference = setup.projection;
  }

  /** The time is in seconds, or as `--human-readable-time` writes it. */
  setTime(text: string, line?: number): void {
    const [, days = '0', clock] = /^(?:(\d+):)?(\d+:\d+:.*)$/.exec(text) ?? [];
    const time = clock ? Number(days) * SECONDS_PER_DAY + readClock(clock) : numberIn(text, 'time', line);
    this.#draft.setTime(time, line);
    if (time !== this.#time) this.#carrier = { x: NaN, y: NaN };
    this.#time = time;
  }

  add(mover: Mover, attributes: Attributes, line?: number): void {
    if (Number.isNaN(this.#time)) throw invalidRecording('An object comes before the first time step.', line);
    const number = (name: string): number => numberIn(attributes(name), name, line);
    const [x, y, speed] = [number('x'), number('y'), number('speed')];
    if (mover === 'vehicle') this.#carrier = { x, y };
    else if (attributes('vehicle') || (x === this.#carrier.x && y === this.#carrier.y)) return;
    const name = attributes('id');
    this.#checkMetres(name, x, y, speed);
    const { kind, category, length, width, height } = this.#typeOf(mover, attributes('type'));
    const heading = (90 - number('angle')) * RADIANS;
    if (Number.isNaN(heading))
      this.#draft.warnings.add('recording-assumed', 'The file has no angles, so each front is taken for the centre.');
    const back = Number.isNaN(heading) ? 0 : length / 2;
    const signals = number('signals');
    const { offset } = this.#setup;
    this.#draft.add(
      {
        // A person may have the same id as a vehicle.
        id: mover === 'vehicle' ? idOf(name) : `${mover}:${name}`,
        name,
        category,
        kind,
        x: x - back * Math.cos(heading || 0) - offset.x,
        y: y - back * Math.sin(heading || 0) - offset.y,
        z: number('z') - back * Math.sin(number('slope') * RADIANS || 0),
        heading,
        speed,
        length,
        width,
        height,
        lights: signals > 0 ? SIGNALS.reduce((bits, [mask, light]) => (signals & mask ? bits | light : bits), 0) : 0,
      },
      line,
    );
  }

  #typeOf(mover: Mover, name: string): VehicleType {
    const { types } = this.#setup;
    // SUMO gives a vehicle a type of its own, after an @, when a program changes it.
    const plain = types.has(name) ? name : name.replace(/@.*/, '');
    let type = types.get(plain);
    if (!type && (!name || mover !== 'vehicle')) return this.#usual[mover];
    if (!type) {
      types.set(plain, (type = guessType(plain)));
      const message = `The size of the type "${plain.slice(0, 60)}" is guessed. Give the file that defines it too.`;
      this.#draft.warnings.add('recording-assumed', message);
    }
    return type;
  }

  /** With `--fcd-output.geo`, x and y are degrees. Only a comment says so, but then they hardly change as one drives. */
  #checkMetres(id: string, x: number, y: number, speed: number): void {
    const time = this.#time;
    if (speed > 0) this.#probe ??= { id, x, y, time, driven: 0, moved: 0 };
    const probe = this.#probe;
    if (probe?.id !== id || !(probe.driven < PROBE_METRES)) return;
    probe.driven += speed * (time - probe.time);
    probe.moved += Math.hypot(x - probe.x, y - probe.y);
    Object.assign(probe, { x, y, time });
    if (probe.driven >= PROBE_METRES && probe.moved > 0 && probe.moved < LEAST_PROGRESS * probe.driven)
      throw invalidRecording('The positions are longitudes and latitudes. Run SUMO without --fcd-output.geo.');
  }
}
