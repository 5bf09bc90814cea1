// Keeps what a viewer plays in step with its attributes, and with its life in a document. It is fetched on demand.
import { LanewayError } from '../core/errors.ts';
import { addressOf, type MapHolder } from './map-holder.ts';
import { openRecording, openScenario, type Playable } from './playable.ts';
import { type Host, Playing } from './playing.ts';
import type { Playback } from './types.ts';

/** `wanted` says what is played. `mapFile` is the recording's own map, if the viewer was given that. */
type Current = { wanted: string; loading: AbortController; playable?: Playable; playing?: Playing; mapFile?: Blob };

export class Player {
  readonly #viewer: Host;
  readonly #holder: MapHolder;
  readonly #fail: (error: unknown) => void;
  #current?: Current;
  /** An element that comes back to a document goes on from where it was. */
  #left?: Pick<Playback, 'time' | 'speed' | 'paused'> & { wanted: string };

  constructor(viewer: Host, holder: MapHolder, fail: (error: unknown) => void) {
    this.#viewer = viewer;
    this.#holder = holder;
    this.#fail = fail;
    // A new map has neither lights nor an ego's past, even while the run is paused.
    viewer.addEventListener('load', (): void => this.playback?.seek(this.playback.time));
  }

  get playback(): Playback | undefined {
    return this.#current?.playing;
  }

  /** Call it when an attribute has changed, and when the element wakes or goes to sleep. */
  update(isAwake: boolean): void {
    const { scenario, recording } = this.#viewer;
    const wanted = scenario ? `scenario ${scenario}` : recording && `recording ${recording}`;
    const before = this.#current;
    if (isAwake && wanted === before?.wanted) return;
    if (before?.playing) {
      const { time, speed, paused } = before.playing;
      this.#left = isAwake ? undefined : { wanted: before.wanted, time, speed, paused };
    }
    this.#current = isAwake && wanted ? { wanted, loading: new AbortController() } : undefined;
    const current = this.#current;
    if (before) this.#release(before);
    if (!current) return;
    this.#start(current, scenario ? openScenario : openRecording, scenario || recording).catch(
      (error: unknown): void => {
        if (!current.loading.signal.aborted) this.#fail(error);
      },
    );
  }

  /** A map that came with what was played goes with it, and that of `src` comes back. */
  #release({ loading, playable, playing, mapFile }: Current): void {
    const viewer = this.#viewer;
    const { wanted } = this.#holder;
    loading.abort();
    playing?.stop();
    if ((viewer.map && viewer.map === playable?.map) || (mapFile && mapFile === wanted)) {
      const next = wanted === mapFile ? undefined : wanted;
      viewer.map = null;
      if (next ?? viewer.src) this.#holder.open(next ?? viewer.src);
    }
    playable?.dispose();
  }

  async #start(current: Current, open: typeof openScenario, address: string): Promise<void> {
    const viewer = this.#viewer;
    const { signal } = current.loading;
    const playable = await open(addressOf(address, viewer.baseURI), signal);
    if (signal.aborted) return playable.dispose();
    current.playable = playable;
    const { map } = playable;
    const hasMap = !!(this.#holder.wanted ?? this.#holder.current);
    if (map && typeof map !== 'string') viewer.map = map;
    else if (map && !hasMap) viewer.open((current.mapFile = new Blob([map])));
    else if (!hasMap) this.#fail(new LanewayError('no-map', 'The recording holds no map. Name one in "src".'));
    const { time = 0, speed = 1, paused = false } = this.#left?.wanted === current.wanted ? this.#left : {};
    const playing = (current.playing = new Playing(viewer, playable, this.#fail));
    this.#left = undefined;
    playing.speed = speed;
    playing.seek(time);
    if (!paused) playing.play();
    viewer.dispatchEvent(new CustomEvent('playbackload', { detail: playing }));
  }
}
