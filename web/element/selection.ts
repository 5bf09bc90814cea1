// What is under the pointer and what is selected: their highlights, their events, and their names for a screen reader.
import type { RoadMap } from '../core/index.ts';
import { ACTOR_KEY_BASE } from '../core/engine.ts';
import type { Actor, Feature, MapLayer } from '../three/index.ts';
import { setText, withAttributes } from './dom.ts';
import { nameOf, type Words } from './text.ts';
import type { Emit, Selectable } from './types.ts';

export type SelectionHooks = {
  emit: Emit;
  layer: () => MapLayer | null;
  actors: () => readonly Actor[];
  words: () => Words;
};

export function actorFeature(actors: readonly Actor[], id: string | number): Feature | null {
  const index = actors.findIndex((actor) => actor.id === id);
  return index < 0 ? null : { type: 'actor', key: ACTOR_KEY_BASE + index, actor: actors[index] };
}

/** Gives a signal or an object as the map describes it. One that the map lacks stays as it was given. */
export function completeFeature(map: RoadMap | null, given: Selectable): Feature {
  const signal = given.type === 'signal' && map?.signals.find(({ key }) => key === given.key);
  const object = given.type === 'object' && map?.objects.find(({ key }) => key === given.key);
  return { ...given, ...(signal && { signal }), ...(object && { object }) } as Feature;
}

export class Selection {
  readonly announcer: HTMLElement = withAttributes(document.createElement('p'), {
    class: 'announcer',
    'aria-live': 'polite',
  });
  selected: Feature | null = null;
  readonly #hooks: SelectionHooks;
  #hovered: Feature | null = null;

  constructor(hooks: SelectionHooks) {
    this.#hooks = hooks;
  }

  /** An actor's key is its place in the latest list, so it is looked up by id. */
  #current(feature: Feature | null): Feature | null {
    return feature?.type === 'actor' ? actorFeature(this.#hooks.actors(), feature.actor.id) : feature;
  }

  #highlight(): void {
    this.#hooks.layer()?.setHighlight({ hovered: this.#hovered?.key ?? 0, selected: this.selected?.key ?? 0 });
  }

  hover(feature: Feature | null): void {
    if (!feature && !this.#hovered) return;
    this.#hovered = this.#current(feature);
    this.#highlight();
    this.#hooks.emit('hover', this.#hovered);
  }

  /** Without an event. */
  set(feature: Feature | null): void {
    this.selected = this.#current(feature);
    this.#highlight();
    setText(this.announcer, this.selected ? nameOf(this.selected, this.#hooks.words()) : '');
  }

  select(feature: Feature | null): void {
    this.set(feature);
    this.#hooks.emit('select', this.selected);
  }

  clear(): void {
    if (this.selected) this.select(null);
    this.hover(null);
  }

  /** Call it when the actors have been replaced. */
  followActors(): void {
    if (!this.#current(this.#hovered)) this.hover(null);
    if (this.selected && !this.#current(this.selected)) this.select(null);
    this.#hovered = this.#current(this.#hovered);
    this.set(this.selected);
  }
}
