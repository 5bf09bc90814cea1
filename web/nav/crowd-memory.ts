// Reads and writes the parts of DetourCrowd's memory for which its bindings have no call, so that a crowd can be saved.
// The layouts are those of DetourCrowd.h and DetourPathCorridor.h.
import type { Triple } from '../surfaces/vectors.ts';
import type { Native, Recast } from './recast.ts';

type Agent = Native<'dtCrowdAgent'>;

const WORD_BYTES = 4;
/** These are the offsets of a dtPathCorridor's members, in words. */
const CORRIDOR = { target: 3, path: 6, count: 7, capacity: 8 } as const;

export class CrowdMemory {
  readonly #recast: Recast;
  /** The crowd's own members start at this word. Those before its filters include its queue of path searches. */
  readonly #start: number;
  readonly #idle: Uint32Array;
  readonly #agentWords: number;

  /** The crowd must be set up, with room for two agents or more, and must not have been updated yet. */
  constructor(recast: Recast, crowd: Native<'dtCrowd'>) {
    this.#recast = recast;
    this.#start = this.#wordOf(crowd);
    this.#idle = recast.HEAPU32.slice(this.#start, this.#wordOf(crowd.getEditableFilter(0)));
    this.#agentWords = this.#wordOf(crowd.getEditableAgent(1)) - this.#wordOf(crowd.getEditableAgent(0));
  }

  #wordOf(object: unknown): number {
    return this.#recast.getPointer(object) / WORD_BYTES;
  }

  /** Drops all searches that are under way. One could not be saved, and without them the agents are the whole state. */
  emptyQueue(): void {
    this.#recast.HEAPU32.set(this.#idle, this.#start);
  }

  /** Gives the polygons that the agent means to walk through. The view is valid until the next call into the engine. */
  pathOf(agent: Agent): Uint32Array {
    const { HEAPU32 } = this.#recast;
    const corridor = this.#wordOf(agent.corridor);
    const first = HEAPU32[corridor + CORRIDOR.path] / WORD_BYTES;
    return HEAPU32.subarray(first, first + HEAPU32[corridor + CORRIDOR.count]);
  }

  /** Replaces the agent's path by as much of this one as fits. `endOn` gives the target on its last polygon. */
  setPath(agent: Agent, polygons: number[], endOn: (polygon: number) => Triple): void {
    const corridor = this.#wordOf(agent.corridor);
    // Detour needs one place to spare.
    const kept = polygons.slice(0, this.#recast.HEAPU32[corridor + CORRIDOR.capacity] - 1);
    const target = endOn(kept[kept.length - 1]);
    this.#recast.HEAPF32.set(target, corridor + CORRIDOR.target);
    this.#recast.HEAPU32[corridor + CORRIDOR.count] = kept.length;
    this.pathOf(agent).set(kept);
  }

  /** Gives each agent's members, followed by its path. */
  save(agents: readonly Agent[]): Uint32Array {
    const parts = agents.flatMap((agent) => {
      const first = this.#wordOf(agent);
      return [this.#recast.HEAPU32.subarray(first, first + this.#agentWords), this.pathOf(agent)];
    });
    const words = new Uint32Array(parts.reduce((sum, { length }) => sum + length, 0));
    let used = 0;
    for (const part of parts) {
      words.set(part, used);
      used += part.length;
    }
    return words;
  }

  restore(agents: readonly Agent[], words: Uint32Array): void {
    const { HEAPU32 } = this.#recast;
    let used = 0;
    for (const agent of agents) {
      // The address of its path is an agent's only pointer, and differs from crowd to crowd.
      const pointer = this.#wordOf(agent.corridor) + CORRIDOR.path;
      const address = HEAPU32[pointer];
      HEAPU32.set(words.subarray(used, (used += this.#agentWords)), this.#wordOf(agent));
      HEAPU32[pointer] = address;
      const path = this.pathOf(agent);
      path.set(words.subarray(used, (used += path.length)));
    }
  }
}
