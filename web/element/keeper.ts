// The camera and the state of a viewer, and how they wait for a map: one that is loading, or its own after a sleep.
import type { RoadMap } from '../core/index.ts';
import { USUAL_LAYERS, type ViewerAttributes } from './attributes.ts';
import { type CameraView, completeView } from './camera-rig.ts';
import type { LiveScene } from './live-scene.ts';
import type { MapHolder } from './map-holder.ts';
import type { Selection } from './selection.ts';
import type { Stage } from './stage.ts';
import {
  checkVersion,
  restoreEach,
  restoreFeature,
  restoreRoute,
  STORED_ATTRIBUTES,
  storeFeature,
  storeRoute,
  type ViewerState,
} from './state.ts';

export type KeeperParts = {
  host: ViewerAttributes;
  holder: MapHolder;
  live: LiveScene;
  selection: Selection;
  stage: () => Stage | undefined;
};

export class Keeper {
  readonly #parts: KeeperParts;
  /** A camera and a state that wait for the next map. */
  #camera?: { view: CameraView; isZoom: boolean };
  #state?: ViewerState;
  /** Whether that state is the viewer's own from before a sleep, and so fits only the map that it had. */
  #isOwn: boolean = false;

  constructor(parts: KeeperParts) {
    this.#parts = parts;
  }

  get camera(): CameraView | undefined {
    return this.#camera?.view ?? this.#parts.stage()?.rig.view;
  }

  /** With `isZoom`, the distance was chosen for the views that follow the ego, and outlasts its arrival. */
  moveCamera(view: CameraView, how: 'jumpTo' | 'flyTo', isZoom: boolean): void {
    const stage = this.#parts.stage();
    this.#camera = this.#parts.holder.isWaiting ? { view, isZoom } : undefined;
    if (this.#camera) return;
    if (isZoom) stage?.views.keepZoom(view.distance);
    stage?.rig[how](view);
  }

  fit(): void {
    this.#camera = undefined;
    this.#parts.stage()?.rig.fit();
  }

  /** The map that is shown is about to be loaded again. */
  keepCamera(): void {
    const { camera } = this.getState();
    if (camera && !this.#parts.holder.isWaiting) this.#camera = { view: completeView(camera), isZoom: false };
  }

  forgetRoute(): void {
    if (this.#state) this.#state = { ...this.#state, route: undefined };
  }

  /** The element is about to free its map. */
  onSleep(): void {
    const { holder, live } = this.#parts;
    if (holder.isWaiting) return;
    this.#state = this.getState();
    this.#isOwn = true;
    live.keepSignals();
  }

  /** What was kept for a map's return does not fit another. */
  onOtherMap(): void {
    if (!this.#isOwn) return;
    this.#state = undefined;
    this.#isOwn = false;
    this.#parts.live.dropKeptSignals();
  }

  /** A load has ended without a map. The viewer's own state waits for another try. */
  onStop(): void {
    if (!this.#isOwn) this.#state = undefined;
    if (this.#parts.holder.current?.layer) this.#camera = undefined;
  }

  /** Restores what has waited for this map, and then throws if a part did not fit. */
  onShow(map: RoadMap): void {
    const camera = this.#camera;
    const state = this.#state;
    this.#camera = this.#state = undefined;
    this.#isOwn = false;
    try {
      if (state) restoreEach(this.#restorers(map, state));
    } finally {
      if (camera) this.moveCamera(camera.view, 'jumpTo', camera.isZoom);
    }
  }

  getState(): ViewerState {
    const { host, live, selection } = this.#parts;
    const { pose, actors, signals, route } = live;
    const stage = this.#parts.stage();
    stage?.catchUp();
    return {
      version: 1,
      ...Object.fromEntries(STORED_ATTRIBUTES.map((name) => [name, host[name]])),
      // The usual list stands for the default, so arrows that were asked for in a driving view go first.
      ...(host.view !== 'free' && host.getAttribute('layers') === USUAL_LAYERS && { layers: 'arrows marks objects' }),
      camera: this.#camera?.view ?? (stage?.rig.awaitsSize ? undefined : stage?.rig.view),
      selection: selection.selected ? storeFeature(selection.selected) : undefined,
      route: route ? storeRoute(route) : undefined,
      scene: { ego: pose ? { ...pose } : undefined, actors: actors.map((actor) => ({ ...actor })), signals },
    };
  }

  setState(state: ViewerState): void {
    checkVersion(state);
    const { host, holder, live, selection } = this.#parts;
    for (const name of STORED_ATTRIBUTES) Reflect.set(host, name, state[name] ?? (name === 'hud' ? false : null));
    if (state.layers === USUAL_LAYERS) host.removeAttribute('layers');
    const { ego = null, actors = [], signals = {} } = state.scene ?? {};
    this.#camera = undefined;
    this.#state = holder.isWaiting ? state : undefined;
    this.#isOwn = false;
    live.setEgo(null);
    live.setRoute(null);
    try {
      restoreEach({
        actors: (): void => {
          live.setActors(actors);
          selection.followActors();
        },
        'signal states': (): void => live.setSignalStates(signals),
        ego: (): void => live.setEgo(ego),
        ...(holder.current && !this.#state && this.#restorers(holder.current.map, state)),
      });
    } finally {
      live.holdStill();
    }
  }

  /** For the parts of a state that need the map. Without an ego, its camera's distance was no zoom. */
  #restorers(map: RoadMap, { camera, selection: stored, route, scene }: ViewerState): Record<string, () => void> {
    const { live, selection } = this.#parts;
    return {
      route: (): void => route && live.setRoute(restoreRoute(map, route)),
      selection: (): void => selection.select(stored ? restoreFeature(map, live.actors, stored) : null),
      camera: (): void => camera && this.moveCamera(completeView(camera), 'jumpTo', !!scene?.ego),
    };
  }
}
