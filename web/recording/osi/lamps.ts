// Gathers OSI's single lamps into traffic lights.
import type { Point } from '../../core/index.ts';
import type { Draft } from '../draft.ts';
import { LIMITS, overLimit } from '../faults.ts';
import type { SignalState } from '../signals.ts';
import type { Lamp } from './decode.ts';
import { LAMP_COLOR, LAMP_MODE } from './schema.ts';

/** `lit` counts its lamps that are lit, for each colour that it has. */
type Head = { id: string; place?: Point; yaw: number; lit: Map<number, number> };
type KnownLamp = { head: Head; litColor: number };

/** The lamps of one light are within this many metres, and face the same way to within this many radians. */
const HEAD_METRES = 1.2;
const HEAD_RADIANS = 0.2;
const MAX_LAMPS = 4 * LIMITS.signals;
const COLORS: readonly number[] = Object.values(LAMP_COLOR);

function stateOf({ lit }: Head): SignalState {
  if (lit.get(LAMP_COLOR.red)) return lit.get(LAMP_COLOR.yellow) ? 'redYellow' : 'red';
  if (lit.get(LAMP_COLOR.yellow)) return 'yellow';
  return lit.get(LAMP_COLOR.green) ? 'green' : 'off';
}

export class TrafficLights {
  readonly #heads = new Map<string, Head>();
  readonly #lamps = new Map<string | number, KnownLamp>();

  /** Takes a frame's lamps. One that the frame leaves out stays as it was, and one that flashes counts as lit. */
  update(lamps: Lamp[], draft: Draft): void {
    const touched = new Set<Head>();
    for (const lamp of lamps) {
      if (!COLORS.includes(lamp.color) || !lamp.mode) continue;
      const known = this.#lamps.get(lamp.id) ?? this.#addLamp(lamp);
      const { lit } = known.head;
      if (known.litColor) lit.set(known.litColor, (lit.get(known.litColor) ?? 0) - 1);
      known.litColor = lamp.mode >= LAMP_MODE.constant ? lamp.color : 0;
      lit.set(lamp.color, (lit.get(lamp.color) ?? 0) + (known.litColor ? 1 : 0));
      touched.add(known.head);
    }
    for (const head of touched) draft.setSignal(head.id, stateOf(head), head.place);
  }

  /** A light that the file does not name is called after its first lamp. */
  #addLamp({ id, base: { position, orientation }, color, signal }: Lamp): KnownLamp {
    if (this.#lamps.size >= MAX_LAMPS || this.#heads.size > LIMITS.signals) throw overLimit('signals');
    const place = position && { x: position[0], y: position[1], z: position[2] };
    const yaw = orientation?.[2] ?? 0;
    const found = signal === undefined ? this.#nearestWithout(color, yaw, place) : this.#heads.get(signal);
    const head = found ?? { id: signal ?? `osi:${id}`, place, yaw, lit: new Map<number, number>() };
    const known = { head, litColor: 0 };
    this.#heads.set(head.id, head);
    this.#lamps.set(id, known);
    return known;
  }

  #nearestWithout(color: number, yaw: number, place: Point | undefined): Head | undefined {
    let nearest: Head | undefined;
    let least = HEAD_METRES;
    for (const head of this.#heads.values()) {
      if (!place || !head.place || head.lit.has(color) || Math.abs(head.place.x - place.x) > least) continue;
      const distance = Math.hypot(head.place.x - place.x, head.place.y - place.y, head.place.z - place.z);
      if (distance < least && Math.cos(head.yaw - yaw) > Math.cos(HEAD_RADIANS)) [nearest, least] = [head, distance];
    }
    return nearest;
  }
}
