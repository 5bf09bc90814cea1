// Laneway's own models. Each is built when it is first drawn, with all its levels in one geometry, and then kept.
import { BufferAttribute, BufferGeometry } from 'three';
import { ACTOR_KINDS, type ActorKind } from '../../actor-list.ts';
import { BEAM, BEAM_METRES, LEVELS, type Model } from './model.ts';
import { shapeBus, shapeCar, shapeTruck, shapeVan } from './motor-vehicles.ts';
import { shapeCyclist, shapeMotorcycle, shapePedestrian } from './people.ts';
import { Shaper } from './shaper.ts';

const SHAPES: Record<ActorKind, (shaper: Shaper) => void> = {
  car: shapeCar,
  van: shapeVan,
  truck: shapeTruck,
  bus: shapeBus,
  motorcycle: shapeMotorcycle,
  cyclist: shapeCyclist,
  pedestrian: shapePedestrian,
  other: (shaper): void => shaper.box([-0.5, -0.5, 0], [0.5, 0.5, 1], { tone: 'plain' }),
};

const made = new Map<ActorKind, Model>();

export function stockModel(kind: ActorKind): Model {
  const known = made.get(kind);
  if (known) return known;
  const [length, width, height] = ACTOR_KINDS[kind];
  const shaper = new Shaper([length, width, height]);
  const stretches = Array.from({ length: LEVELS }, (_, level) => shaper.addLevel(level, SHAPES[kind]));
  const geometry = shaper.finish();
  const model: Model = { level: (index) => ({ geometry, ...stretches[index] }) };
  made.set(kind, model);
  return model;
}

/** This is the light of the headlamps on the road. Unlike a model it is in metres, from the front of the vehicle. */
export function beamGeometry(): BufferGeometry {
  const [near, far] = [1.3, 4];
  const corners = [0, -near, 0, BEAM_METRES, -far, 0, BEAM_METRES, far, 0, 0, near, 0];
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(corners), 3))
    .setAttribute('normal', new BufferAttribute(new Float32Array(12).fill(1), 3))
    .setAttribute('role', new BufferAttribute(new Float32Array(4).fill(BEAM), 1))
    .setIndex([0, 1, 2, 0, 2, 3]);
}
