// Shows a simulation on the map: the ego, the traffic, the lights, the radar's echoes and the controller's lines.
import type { Point } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Overlay } from 'laneway/three';
import { RoadLines } from './road-lines.ts';
import { egoIn, othersIn } from './road-users.ts';
import type { Runner } from './runner.ts';

/** The simulation's poses are exact, so the viewer is told that they are good to this many metres. */
const POSE_ACCURACY = 0.1;
const ECHOES = { color: '#ff5d3a', minPixels: 9 };
/** A free camera looks at an event from this many metres away, and this many radians from straight down. */
const CLOSE_UP = { distance: 60, tilt: 0.5 };

export class Scene {
  readonly #viewer: LanewayViewer;
  readonly #lines: RoadLines = new RoadLines();
  /** This empty set of points keeps their shader compiled while the radar's echoes are replaced. */
  #shaderKeeper?: Overlay;
  #echoes?: Overlay;

  constructor(viewer: LanewayViewer) {
    this.#viewer = viewer;
  }

  /** With `jumps`, nobody glides there from where they were. A ring marks `place`. */
  show({ demo, drawings, step }: Runner, jumps: boolean, place: Point | undefined): void {
    const viewer = this.#viewer;
    const { map, layer } = viewer;
    const { simulation } = demo;
    const { signals, time } = simulation;
    const ego = egoIn(demo);
    if (jumps) {
      viewer.setEgo(null);
      viewer.setActors([]);
    }
    viewer.setEgo(ego && { ...ego, time, accuracy: POSE_ACCURACY });
    viewer.setActors(othersIn(demo));
    viewer.setSignalStates(signals);
    this.#shaderKeeper ??= viewer.layer?.addPoints([]);
    this.#echoes?.remove();
    this.#echoes = viewer.layer?.addPoints(
      simulation.radar().flatMap(({ x, y, z }) => [x, y, z]),
      ECHOES,
    );
    if (map && layer) this.#lines.show(map, layer, drawings.at(step), place);
  }

  /** The other views follow the ego, and so are there already. */
  lookAt({ x, y, z }: Point): void {
    const viewer = this.#viewer;
    if (viewer.view === 'free')
      viewer.flyTo({ ...CLOSE_UP, target: { x, y, z }, heading: viewer.getCamera()?.heading });
  }

  clear(): void {
    this.#lines.clear();
    this.#shaderKeeper?.remove();
    this.#echoes?.remove();
    this.#shaderKeeper = this.#echoes = undefined;
    this.#viewer.setEgo(null);
    this.#viewer.setActors([]);
    this.#viewer.setSignalStates({});
  }
}
