// A scenario that is on the map, in the variation and with the parameters that the user has chosen.
import type { ParameterValues, Scenario } from 'laneway/scenario';
import type { Origin } from '../../shell/maps/shown-map.ts';
import type { Shell } from '../../shell/tool.ts';
import { newId } from '../../shell/works/record.ts';
import { breathe } from '../playground/steps.ts';
import { t } from './chinese.ts';
import { mapFileOf, nameOf } from './files.ts';
import { load, type Wish } from './loading.ts';
import { type Sample, sampleOf } from './sample.ts';

export class Staged {
  readonly wish: Wish;
  readonly origin: Origin;
  /** It is set for a distribution. */
  readonly sample?: Sample;
  scenario: Scenario;
  /** The user has set these. */
  parameters: ParameterValues;
  /** The viewer shows this file, unless the map has just been edited. */
  mapFile: Blob;
  /** Is called when `scenario` has become another, and its map is shown. */
  onChange?: () => void;
  readonly #shell: Shell;
  /** Counts the changes, so that a slow one cannot replace a later one. */
  #turn: number = 0;
  /** This differs for each version of a map that has been changed. */
  #edition?: string;
  #isDisposed: boolean = false;

  constructor(shell: Shell, wish: Wish, scenario: Scenario, origin: Origin, mapFile: Blob) {
    this.#shell = shell;
    this.wish = wish;
    this.scenario = scenario;
    this.origin = origin;
    this.mapFile = mapFile;
    this.#edition = origin.isEdited ? newId() : undefined;
    this.parameters = wish.parameters ?? {};
    this.sample = scenario.distribution ? sampleOf(scenario.distribution) : undefined;
  }

  /** These of the user's parameters hold in every variation. */
  get #fixed(): ParameterValues {
    return Object.fromEntries(Object.entries(this.parameters).filter(([name]) => !this.sample?.varying.includes(name)));
  }

  /** This text is equal while the variations would give the same results. */
  get key(): string {
    return JSON.stringify([this.scenario.path, this.#fixed, this.#edition]);
  }

  /** Gives a function that loads a variation with the user's present parameters. Dispose of what it gives. */
  variationLoader(): (variation: number) => Promise<Scenario> {
    const parameters = this.#fixed;
    return (variation) => this.scenario.vary({ variation, parameters });
  }

  /** Says whether the scenario has taken the present one's place. */
  async #replace(loading: Promise<Scenario>, parameters: ParameterValues): Promise<boolean> {
    const turn = ++this.#turn;
    const next = await loading;
    const isWanted = turn === this.#turn && !this.#isDisposed;
    const isElsewhere = next.mapPath !== this.scenario.mapPath;
    const wouldLoseEdits = isElsewhere && !!this.origin.isEdited;
    (isWanted && !wouldLoseEdits ? this.scenario : next).dispose();
    if (!isWanted) return false;
    if (wouldLoseEdits) throw new Error(t('That needs another map, which would take the place of your edited one.'));
    this.scenario = next;
    this.parameters = parameters;
    if (isElsewhere) {
      this.mapFile = mapFileOf(next);
      const facts = { name: nameOf(next.mapPath ?? next.path), address: undefined };
      await new Promise<void>((onShown): void => this.#shell.shown.open(this.mapFile, this.origin, { facts, onShown }));
    }
    this.onChange?.();
    this.#shell.noteChange();
    return true;
  }

  /** These three reject with a message for the user, and then change nothing. */
  chooseVariation(variation: number): Promise<boolean> {
    return this.#replace(this.variationLoader()(variation), this.#fixed);
  }

  setParameters(parameters: ParameterValues): Promise<boolean> {
    return this.#replace(this.scenario.vary({ parameters }), parameters);
  }

  async followEdit(mapFile: Blob): Promise<void> {
    const { path, mapPath, files, distribution } = this.scenario;
    const { parameters } = this;
    this.mapFile = mapFile;
    this.#edition = newId();
    const edited = mapPath === null ? files : { ...files, [mapPath]: mapFile };
    const loading = load({ files: edited, path, variation: distribution?.variation, parameters });
    if (await this.#replace(loading, parameters)) await this.scout();
  }

  /** A parameter may name a map or a catalog. This reads those of the other variations, so that a link holds them too. */
  async scout(): Promise<void> {
    const { variations = [], values = [], varying = [] } = this.sample ?? {};
    const seen = new Set<string>();
    for (const [index, variation] of variations.entries()) {
      const words = varying.map((name) => values[index][name] ?? '').filter((value) => Number.isNaN(Number(value)));
      if (words.every((word) => seen.has(word))) continue;
      await breathe();
      if (this.#isDisposed) return;
      // What is wrong with a variation is said when it is run.
      const other = await this.scenario.vary({ variation, parameters: {} }).catch((): undefined => undefined);
      other?.dispose();
      if (other) for (const word of words) seen.add(word);
    }
    this.#shell.noteChange();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.scenario.dispose();
  }
}
