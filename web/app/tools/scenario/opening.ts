// Leads from files, an address or a link to a scenario on the map, and asks the user on the way where it must.
import { listScenarios, type Scenario, type ScenarioEntry, unzipScenarios } from 'laneway/scenario';
import type { SharedState } from '../../shell/links/format.ts';
import type { Origin } from '../../shell/maps/shown-map.ts';
import type { Shell } from '../../shell/tool.ts';
import { chooserCard, missingCard } from './cards.ts';
import { t } from './chinese.ts';
import { type Files, filesOf, isScenarioFile, joined, mapFileOf, nameOf, titleOf } from './files.ts';
import { isMissing, load, urlOf, type Wish } from './loading.ts';
import { stage } from './stage.ts';
import { Staged } from './staged.ts';
import { readStored } from './stored.ts';

const isZip = (name: string): boolean => /\.zip$/i.test(name);

/** One distribution with its scenario leaves no real choice. */
function onlyChoice(entries: ScenarioEntry[]): string | undefined {
  const distributions = entries.filter(({ kind }) => kind === 'distribution');
  const choices = distributions.length === 1 && entries.length === 2 ? distributions : entries;
  return choices.length === 1 ? choices[0].path : undefined;
}

async function unpacked(given: File[]): Promise<Files> {
  const archives = await Promise.all(given.filter(({ name }) => isZip(name)).map(unzipScenarios));
  return Object.assign(filesOf(given), ...archives) as Files;
}

export class Opening {
  readonly #shell: Shell;
  readonly #onShown: (state: SharedState | undefined) => void;
  /** This scenario waits for its map to be shown. */
  #waiting?: Staged;
  /** The user has given these before. They stand in for what a later scenario lacks. */
  #earlier: Files = {};

  /** `onShown` is called when a scenario that has brought its own map is on it. */
  constructor(shell: Shell, onShown: (state: SharedState | undefined) => void) {
    this.#shell = shell;
    this.#onShown = onShown;
  }

  /** Gives the scenario whose map has just been shown, if there is one. */
  takeArrived(): Staged | undefined {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    if (waiting?.origin === this.#shell.shown.origin) return waiting;
    waiting?.dispose();
    return undefined;
  }

  #report(job: Promise<void>, title: string = t('Scenario')): void {
    job.catch((error: unknown): void => this.#shell.showError(title, error));
  }

  /** Offers the scenarios that came with this one. */
  choose(wish: Wish = {}): void {
    const { address, files, choices = [] } = wish;
    this.#shell.showCard(() =>
      chooserCard(choices, (path): void => this.#report(this.#open({ address, files, choices, path }), titleOf(path)), {
        onFiles: (given): void => this.#report(this.openFiles(given)),
        onAddress: (typed): void => this.#report(this.openAddress(typed)),
      }),
    );
  }

  async openFiles(given: File[]): Promise<void> {
    const attempt = this.#shell.shown.beginAttempt();
    await this.#openAmong({ files: await unpacked(given) }, attempt);
  }

  async #openAmong(wish: Wish & { files: Files }, attempt: number, state?: SharedState): Promise<void> {
    const choices = await listScenarios(wish.files);
    if (attempt !== this.#shell.shown.attempt) return;
    // If no file can be played, loading the first says why.
    const path = wish.path ?? (choices.length ? onlyChoice(choices) : Object.keys(wish.files).find(isScenarioFile));
    if (path !== undefined && !(path in wish.files)) throw new Error(t('There is no file {}.', path));
    if (path !== undefined) await this.#open({ ...wish, path, choices }, state);
    else if (choices.length) this.choose({ ...wish, choices });
    else throw new Error(t('There is no OpenSCENARIO file among these.'));
  }

  async openAddress(address: string, state?: SharedState): Promise<void> {
    const { path, variation, parameters } = readStored(state?.scenario);
    const url = urlOf(address);
    if (!isZip(url.pathname)) return this.#open({ address, variation, parameters }, state);
    const attempt = this.#shell.shown.beginAttempt();
    await this.#openAmong({ address, files: await unzipScenarios(url), path, variation, parameters }, attempt, state);
  }

  /** These are the files from before, and the map that is shown. */
  #atHand(): Files {
    const { shown, viewer } = this.#shell;
    const name = shown.origin?.name || nameOf(shown.origin?.address ?? '');
    return viewer.source && name && !stage.current ? joined(this.#earlier, { [name]: viewer.source }) : this.#earlier;
  }

  /** Files from before are read only if the new ones are not enough, and the wish then names them. */
  async #loadWithEarlier(wish: Wish): Promise<Scenario> {
    const { files, address } = wish;
    try {
      return await load(wish);
    } catch (error) {
      if (!files || address || !isMissing(error)) throw error;
      const all = joined(this.#atHand(), files);
      const scenario = await load({ ...wish, files: all });
      wish.borrowed = Object.keys(scenario.files).filter((path) => !(path in files));
      this.#earlier = all;
      return scenario;
    }
  }

  /** What the user gives next completes the scenario, unless it has the look of another. */
  #askForMore(wish: Wish, error: unknown, state?: SharedState): void {
    const path = wish.path ?? nameOf(wish.address ?? '');
    const complete = async (given: File[]): Promise<void> => {
      const added = await unpacked(given);
      const choices = await listScenarios(added);
      const isDistribution = wish.choices?.some((entry) => entry.path === path && entry.kind === 'distribution');
      const twin = choices.find((entry) => nameOf(entry.path) === nameOf(path));
      if (choices.length && !twin && !isDistribution) return this.openFiles(given);
      const files = joined(wish.files ?? { [path]: urlOf(wish.address ?? '') }, added);
      return this.#open(
        { ...wish, address: undefined, files, path: twin?.path ?? path, choices: twin ? choices : wish.choices },
        state,
      );
    };
    this.#shell.showCard(() => missingCard(path, error, (given): void => this.#report(complete(given), titleOf(path))));
  }

  async #open(wish: Wish, state?: SharedState): Promise<void> {
    const { shown } = this.#shell;
    const attempt = shown.beginAttempt();
    let scenario: Scenario;
    try {
      scenario = await this.#loadWithEarlier(wish);
    } catch (error) {
      if (attempt !== shown.attempt) return;
      if (!isMissing(error)) throw error;
      return this.#askForMore(wish, error, state);
    }
    if (attempt !== shown.attempt) return scenario.dispose();
    if (wish.files && !wish.address) this.#earlier = joined(this.#earlier, wish.files);
    const origin: Origin = {
      name: nameOf(scenario.mapPath ?? scenario.path),
      scenario: wish.address,
      isInLink: !!wish.address,
    };
    this.#waiting?.dispose();
    this.#waiting = new Staged(this.#shell, wish, scenario, origin, mapFileOf(scenario));
    shown.open(this.#waiting.mapFile, origin, { state, onShown: (): void => this.#onShown(state) });
  }

  /** Loads a link's scenario for the map that is shown. Gives undefined if that has gone meanwhile. */
  async restore(saved: unknown): Promise<Staged | undefined> {
    const { shown, viewer } = this.#shell;
    const { origin } = shown;
    const { source } = viewer;
    const { path = '', mapPath, files = {}, variation, parameters } = readStored(saved);
    if (!origin || !source) return undefined;
    if (!Object.keys(files).includes(path)) throw new Error(t('The link does not hold the scenario’s file.'));
    const wish: Wish = {
      files: typeof mapPath === 'string' ? { ...files, [mapPath]: source } : files,
      path,
      variation,
      parameters,
    };
    const scenario = await load(wish);
    if (origin === shown.origin) return new Staged(this.#shell, wish, scenario, origin, source);
    scenario.dispose();
    return undefined;
  }
}
