// Shows a simulation on the map: the ego, the traffic, the lights and the radar's echoes.
import type { LanewayViewer } from 'laneway/element';
import type { Simulation } from 'laneway/sim';
import type { Overlay } from 'laneway/three';

/** The simulation's poses are exact, so the viewer is told that they are good to this many metres. */
const POSE_ACCURACY = 0.1;
const ECHOES = { color: '#ff5d3a', minPixels: 9 };

export class Scene {
  readonly #viewer: LanewayViewer;
  /** This empty set of points keeps their shader compiled while the radar's echoes are replaced. */
  #shaderKeeper?: Overlay;
  #echoes?: Overlay;

  constructor(viewer: LanewayViewer) {
    this.#viewer = viewer;
  }

  /** With `jumps`, the ego does not glide there from where it was. */
  show(simulation: Simulation, jumps: boolean): void {
    const viewer = this.#viewer;
    const { ego, signals, time, vehicles: cars, pedestrians: people } = simulation;
    if (jumps) viewer.setEgo(null);
    viewer.setEgo(ego && { ...ego, time, accuracy: POSE_ACCURACY });
    viewer.setActors([
      ...Array.from(cars.id, (id, i) => ({
        id,
        x: cars.x[i],
        y: cars.y[i],
        z: cars.z[i],
        heading: cars.heading[i],
        length: cars.length[i],
        width: cars.width[i],
      })),
      ...Array.from(people.id, (id, i) => ({
        id,
        kind: 'pedestrian',
        x: people.x[i],
        y: people.y[i],
        z: people.z[i],
        heading: people.heading[i],
      })),
    ]);
    viewer.setSignalStates(signals);
    this.#shaderKeeper ??= viewer.layer?.addPoints([]);
    this.#echoes?.remove();
    this.#echoes = viewer.layer?.addPoints(
      simulation.radar().flatMap(({ x, y, z }) => [x, y, z]),
      ECHOES,
    );
  }

  clear(): void {
    this.#shaderKeeper?.remove();
    this.#echoes?.remove();
    this.#shaderKeeper = this.#echoes = undefined;
    this.#viewer.setEgo(null);
    this.#viewer.setActors([]);
    this.#viewer.setSignalStates({});
  }
}
