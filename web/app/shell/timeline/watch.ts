// Lets the user choose an actor, from a list or on the map. It shows that actor's figures and trail, and follows it.
import type { LanewayViewer } from 'laneway/element';
import type { Line, MapLayer } from 'laneway/three';
import { checkbox, create, withAttributes } from '../dom.ts';
import { t } from './chinese.ts';
import { Following } from './following.ts';
import { type Entry, History } from './history.ts';
import { type Reading, readingOf } from './reading.ts';
import { Readout } from './readout.ts';
import type { ActorId, Run, TimelineActor, TimelineState } from './source.ts';

const TRAIL = { color: '#c05fd8', width: 0.45, minPixels: 3, opacity: 0.9 };
/** The trail skips a step of fewer metres than the first. It starts afresh at one of more than the second, as at a teleport. */
const MIN_TRAIL_STEP = 0.2;
const MAX_TRAIL_STEP = 30;

function trailOf(entries: Entry[]): number[] {
  let xyz: number[] = [];
  for (const { reading } of entries) {
    if (!reading) continue;
    const { x, y, z } = reading.place;
    const step = xyz.length ? Math.hypot(x - xyz[xyz.length - 3], y - xyz[xyz.length - 2]) : Infinity;
    if (step > MAX_TRAIL_STEP) xyz = [];
    if (step > MIN_TRAIL_STEP) xyz.push(x, y, z);
  }
  return xyz;
}

export class Watch {
  readonly readout: Readout = new Readout();
  /** These are the list of actors and the checkbox Follow. */
  readonly controls: HTMLElement[];
  readonly history: History = new History();
  readonly #viewer: LanewayViewer;
  readonly #following: Following;
  readonly #run: Run;
  readonly #state: TimelineState;
  readonly #list: HTMLSelectElement = withAttributes(create('select'), { 'aria-label': t('Actor') });
  /** These are the ids in the list, after its first option, which stands for none. */
  #listed: ActorId[] = [];
  #trail?: { layer: MapLayer; line: Line };
  /** The actor was last read on the lane with this key. */
  #hint?: number;

  /** `onChange` is called when the user has chosen an actor, or has started to follow one. */
  constructor(viewer: LanewayViewer, run: Run, state: TimelineState, onChange: () => void, signal: AbortSignal) {
    this.#viewer = viewer;
    this.#following = new Following(viewer);
    this.#run = run;
    this.#state = state;
    const follow = checkbox(t('Follow'), state.follow);
    this.controls = [this.#list, follow.label];
    this.#list.add(new Option(t('No actor')));
    const choose = (id: ActorId | undefined): void => {
      if (id === state.actor) return;
      state.actor = id;
      this.#hint = undefined;
      this.history.clear();
      onChange();
    };
    follow.input.addEventListener('input', (): void => {
      state.follow = follow.input.checked;
      onChange();
    });
    this.#list.addEventListener('change', (): void => {
      viewer.selected = null;
      choose(this.#listed[this.#list.selectedIndex - 1]);
    });
    const onSelect = ({ detail }: CustomEvent<LanewayViewer['selected']>): void => {
      document.body.classList.toggle('has-actor', detail?.type === 'actor');
      if (detail?.type === 'actor') choose(detail.actor.id);
      // The viewer also lets go of an actor that has left, which stays chosen here. It may come back.
      else if (!detail && viewer.getState().scene?.actors?.some(({ id }) => id === state.actor)) choose(undefined);
    };
    viewer.addEventListener('select', onSelect, { signal });
  }

  readonly #nameOf = (id: ActorId): string => this.#run.nameOf?.(id) ?? String(id);

  #read(actor: TimelineActor | undefined, actors: readonly TimelineActor[]): Reading | undefined {
    const { map } = this.#viewer;
    const reading = actor && map ? readingOf(map, actor, actors, this.#hint) : undefined;
    this.#hint = reading?.lane?.key;
    return reading;
  }

  /** Reads the chosen actor as the run stands now, and keeps that in the history. */
  note(slotTime?: number, actors: readonly TimelineActor[] = this.#run.actors): Entry {
    const chosen = actors.find(({ id }) => id === this.#state.actor);
    const entry = { time: this.#run.time, reading: this.#read(chosen, actors) };
    this.history.add(entry, slotTime);
    return entry;
  }

  /** The list stays as it is while it has the focus and the run plays, so that no option moves under the pointer. */
  #showList(actors: readonly TimelineActor[], isPlaying: boolean): void {
    const { actor } = this.#state;
    const ids = [...new Set([...actors.map(({ id }) => id), ...(actor === undefined ? [] : [actor])])];
    const isHeld =
      isPlaying && document.activeElement === this.#list && this.#listed.includes(actor ?? this.#listed[0]);
    if (!isHeld && (ids.length !== this.#listed.length || ids.some((id, index) => id !== this.#listed[index]))) {
      this.#listed = ids;
      this.#list.replaceChildren(this.#list.options[0], ...ids.map((id) => new Option(this.#nameOf(id))));
    }
    const index = actor === undefined ? 0 : this.#listed.indexOf(actor) + 1;
    if (this.#list.selectedIndex !== index) this.#list.selectedIndex = index;
  }

  #showTrail(xyz: number[]): void {
    const { layer } = this.#viewer;
    const hasLength = xyz.length > 3;
    if (!hasLength || this.#trail?.layer !== layer) this.#eraseTrail();
    if (this.#trail) this.#trail.line.setPoints(xyz);
    else if (layer && hasLength) this.#trail = { layer, line: layer.addLine(xyz, TRAIL) };
  }

  /** The viewer's own ego holds all views but the free one, and its poses come only once a step. */
  #follow(actor: TimelineActor, reading: Reading | undefined, isPlaying: boolean): void {
    const viewer = this.#viewer;
    const hasEgo = !!viewer.egoStatus;
    if (hasEgo && !viewer.view.includes('free')) {
      if (actor.id === this.#run.host) return;
      viewer.view = 'free';
    }
    const { x, y, z = reading?.place.z ?? viewer.map?.locate({ x, y })?.z ?? 0 } = actor;
    this.#following.moveTo({ x, y, z }, actor.heading, hasEgo && isPlaying);
  }

  /** Call it once the viewer has these actors. */
  show(actors: readonly TimelineActor[], isPlaying: boolean, movesCamera: boolean): void {
    const { actor: id, follow } = this.#state;
    const viewer = this.#viewer;
    const now = id === undefined ? undefined : this.note(undefined, actors);
    const entries = now ? [...this.history.upTo(now.time), now] : [];
    this.#showList(actors, isPlaying);
    this.readout.element.hidden = !now;
    if (now) this.readout.show(entries, this.#nameOf);
    this.#showTrail(trailOf(entries));
    const actor = actors.find((each) => each.id === (id ?? this.#run.host ?? actors[0].id));
    if (now && actor && !viewer.selected) viewer.selected = { type: 'actor', key: 0, actor };
    document.body.classList.toggle('has-actor', viewer.selected?.type === 'actor');
    if (follow && movesCamera && actor) this.#follow(actor, now?.reading, isPlaying);
  }

  dispose(): void {
    this.#following.stop();
    this.#eraseTrail();
    document.body.classList.remove('has-actor');
  }

  #eraseTrail(): void {
    if (this.#trail?.layer === this.#viewer.layer) this.#trail.line.remove();
    this.#trail = undefined;
  }
}
