// Makes the links to a scenario's runs. docs/sharing.md gives the format.
import { basename, relative } from 'node:path';
import type { Flags } from '../command.ts';
import { STEPS_PER_SECOND, stepsTo } from './driving.ts';
import { MAX_OPENED_CHARACTERS, type Members } from './link-format.ts';
import { LinkMaker } from './link-maker.ts';
import type { ReadFiles, ScenarioJob, ScenarioOutcome, ScenarioPlan } from './scenario-process.ts';
import { placeOnDisk, SCENARIO_VERSION, type ScenarioSource } from './scenario-source.ts';
import { demoFields } from './stored-demo.ts';

/** `path` is that of the file that was opened, among those that were `read`. */
type Played = { source: ScenarioSource; plan: ScenarioPlan; path: string; read: ReadFiles; passMark: number | null };

/** Each link holds all files, so a report's links stop once they have this many characters together. */
const MAX_ALL_CHARACTERS = 50_000_000;

export class ScenarioLinks {
  readonly #flags: Flags;
  readonly #played: Played;
  readonly #texts: ReadFiles;
  /** There is one for each map, since variations may differ in theirs. */
  readonly #makers: Map<string | null, LinkMaker> = new Map();
  readonly #notes: Set<string> = new Set();
  #characters: number = 0;

  constructor(flags: Flags, played: Played) {
    this.#flags = flags;
    this.#played = played;
    // The order in which the processes have read the files must not change the links.
    const texts = Object.entries(played.read).filter(([, content]) => typeof content === 'string');
    this.#texts = Object.fromEntries(texts.toSorted(([a], [b]) => (a < b ? -1 : 1)));
    if (flags.has('tick')) this.#notes.add('A link cannot hold --tick, so its replay may differ.');
    if (!played.plan.driver && played.plan.options.vehicles)
      this.#notes.add('Without a driver a link cannot hold --vehicles, so its replay has no traffic.');
  }

  /** These lines say how the links that have been made are opened. */
  get notes(): string[] {
    return [...new Set([...[...this.#makers.values()].flatMap(({ notes }) => notes), ...this.#notes])];
  }

  #fieldsOf({ variation, seed }: ScenarioJob, { time, hash, entity, mapPath }: ScenarioOutcome): Members {
    const { plan, path, passMark } = this.#played;
    const { parameters, driver, options } = plan;
    const scenario = { version: SCENARIO_VERSION, path, mapPath, files: this.#texts, variation, parameters, time };
    if (!driver) return { scenario };
    const { controls, vehicles, timeLimit } = options;
    // A demo's time counts whole steps, and a hash of another tick could only mislead.
    const end = { time: stepsTo(time) / STEPS_PER_SECOND, hash: this.#flags.has('tick') ? undefined : hash };
    const setup = { entity, controls, vehicles, timeLimit };
    return { scenario, ...demoFields({ setup, driver }, { seed, passMark }, end) };
  }

  #makerFor(mapPath: string | null, example: Members): LinkMaker {
    const { source, read, path } = this.#played;
    const place = mapPath === null ? undefined : placeOnDisk(source, mapPath);
    const file = this.#flags.text('map') ?? (place && relative('', place));
    const map =
      mapPath === null ? { name: basename(path) } : { name: mapPath, bytes: read[mapPath] as Uint8Array, file };
    const maker = this.#makers.get(mapPath) ?? new LinkMaker(map, this.#flags, 'permanent', example);
    this.#makers.set(mapPath, maker);
    return maker;
  }

  /** Gives null for a run that was not played, and past a limit. */
  linkTo(job: ScenarioJob, outcome: ScenarioOutcome): string | null {
    if (outcome.mapPath === undefined) return null;
    if (this.#characters > MAX_ALL_CHARACTERS) {
      this.#notes.add('The report has no room for all links. Run a variation by itself for its link.');
      return null;
    }
    const fields = this.#fieldsOf(job, outcome);
    const link = this.#makerFor(outcome.mapPath, fields).linkTo(fields);
    this.#characters += link.length;
    if (link.length <= MAX_OPENED_CHARACTERS) return link;
    this.#notes.add("The scenario's files are too large for a link.");
    return null;
  }
}
