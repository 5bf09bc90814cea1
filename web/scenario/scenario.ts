// Loads one variant of a scenario, and describes it.
import { invalidArgument, isAbsent, optionsOf } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { RoadMap } from '../core/index.ts';
import { collect } from '../core/instance.ts';
import { throwIfAborted } from '../core/portable.ts';
import { whole } from '../sim/options.ts';
import * as c from './boundary.generated.ts';
import { compile, type Compiled, diagnosticsFrom, placeGeoPositions, type Recipe } from './compiling.ts';
import { createDemo } from './demo.ts';
import { openDistribution, type OpenDistribution } from './distribution.ts';
import { catalogsAmong, gather, type Gathered, missingFile } from './gathering.ts';
import type { Library, OpenFile, SharedMap } from './library.ts';
import { createInstance } from './module.ts';
import { folderOf, pathFrom } from './paths.ts';
import { Run } from './run.ts';
import type {
  Distribution,
  DriveOptions,
  EntityInfo,
  ParameterValues,
  RunOptions,
  Scenario,
  ScenarioDemo,
  ScenarioDiagnostic,
  ScenarioParameter,
  ScenarioRun,
  StoryboardElement,
  Variant,
} from './types.ts';

type Description = Pick<Scenario, 'diagnostics' | 'parameters' | 'entities' | 'ego' | 'storyboard'>;
/** This says where a scenario came from, so that it can be varied. */
type Origin = { library: Library; first: OpenFile; variant: Variant; distribution?: OpenDistribution };

function valuesOf(parameters: ParameterValues | undefined): c.ParameterValue[] {
  return Object.entries(optionsOf(parameters, 'parameters')).map(([name, value]) => {
    if (typeof value !== 'string' && typeof value !== 'boolean' && !Number.isFinite(value))
      throw invalidArgument(`parameters.${name}`, 'a string, a finite number or a boolean', value);
    return { name, value: String(value).trim() };
  });
}

/** A trial run shows the faults of the Init, and of positions that are not on the map. */
function describe({ wasm, scenario }: Compiled): Description {
  const run = c.runCreate(wasm, { scenario, options: c.runDefaults(wasm) });
  const entities = collect((index) => c.getEntityInfo(wasm, { scenario, index })).map(
    ({ centre, controller, ...rest }): EntityInfo => ({ ...rest, center: centre, controller: controller || null }),
  );
  return {
    diagnostics: [
      ...diagnosticsFrom((index) => c.getScenarioDiagnostic(wasm, { scenario, index })),
      ...diagnosticsFrom((index) => c.getRunDiagnostic(wasm, { run, index })),
    ],
    parameters: collect((index) => c.getScenarioParameter(wasm, { scenario, index })),
    entities,
    ego: entities[c.scenarioEgo(wasm, { scenario })]?.name ?? null,
    storyboard: collect((index) => c.getStoryboardElement(wasm, { scenario, index })).map(
      (element): StoryboardElement => ({ ...element, parent: element.type === 'story' ? null : element.parent }),
    ),
  };
}

/** The search for a variation that keeps its constraints skips this share of those that it has passed. */
const STRIDE = 0.05;

class LoadedScenario implements Scenario {
  readonly map: RoadMap;
  readonly path: string;
  readonly mapPath: string | null;
  readonly description: string;
  readonly distribution: Distribution | null;
  declare readonly diagnostics: readonly ScenarioDiagnostic[];
  declare readonly parameters: readonly ScenarioParameter[];
  declare readonly entities: readonly EntityInfo[];
  declare readonly ego: string | null;
  declare readonly storyboard: readonly StoryboardElement[];
  readonly #origin: Origin;
  readonly #recipe: Recipe;
  #shared: SharedMap | undefined;

  constructor(origin: Origin, shared: SharedMap, recipe: Recipe, mapPath: string | null, description: Description) {
    const { first, distribution, variant } = origin;
    this.#origin = origin;
    this.#shared = shared;
    this.#recipe = recipe;
    this.map = shared.map;
    this.path = first.path;
    this.mapPath = mapPath;
    this.description = first.description || recipe.files[0].description;
    this.distribution = distribution
      ? {
          count: distribution.count,
          variation: variant.variation ?? 0,
          valuesOf: (index): Record<string, string> => distribution.valuesOf(index),
        }
      : null;
    Object.assign(this, description);
  }

  #requireMap(): SharedMap {
    if (!this.#shared) throw new LanewayError('disposed', 'The scenario has been disposed.');
    return this.#shared;
  }

  get files(): Record<string, Uint8Array> {
    return Object.fromEntries(this.#origin.library.used);
  }

  async vary(given: Variant): Promise<Scenario> {
    this.#requireMap();
    const { library, first, variant, distribution } = this.#origin;
    const { variation = variant.variation, parameters = variant.parameters } = optionsOf(given);
    return loadVariant(library, first, { variation, parameters }, undefined, distribution);
  }

  createRun(options?: RunOptions): ScenarioRun {
    this.#requireMap();
    return new Run(this.#recipe, this.entities, optionsOf(options));
  }

  createDemo(options?: DriveOptions): ScenarioDemo {
    return createDemo(this.#requireMap(), this.#recipe, this, optionsOf(options));
  }

  dispose(): void {
    this.#shared?.release();
    this.#shared = undefined;
  }
}

async function scenarioOf(
  library: Library,
  first: OpenFile,
  distribution: OpenDistribution | undefined,
): Promise<OpenFile> {
  const path = distribution && pathFrom(folderOf(first.path), distribution.scenarioPath);
  const file = path === undefined ? first : await library.open(path);
  if (!file)
    throw missingFile(library, 'missing-scenario', `The scenario "${distribution?.scenarioPath}"`, [path ?? ''], {
      path: first.path,
      line: 1,
    });
  if (file.kind === 'scenario') return file;
  throw new LanewayError('not-openscenario', `${file.path} is a ${file.kind}, and no scenario that can be played.`);
}

/** A catalog's name may depend on a parameter of an inner scope. All catalogs of the declared folders are tried then. */
async function compileWithAll(library: Library, { files, folders }: Gathered, recipe: Recipe): Promise<Compiled> {
  await createInstance.spares?.reserve(1);
  try {
    return compile(recipe);
  } catch (error) {
    if (!(error instanceof LanewayError) || error.code !== 'missing-catalog') throw error;
    const all = await catalogsAmong(library, await library.shelf.list(folders));
    files.push(...all.filter(({ path }) => files.every((file) => file.path !== path)));
    await createInstance.spares?.reserve(1);
    return compile(recipe);
  }
}

/**
 * `first` is the file that the user has opened. A distribution may begin with many variations that break a constraint.
 * Unless one of those is asked for, ever later ones are tried.
 */
export async function loadFirst(
  library: Library,
  first: OpenFile,
  variant: Variant,
  signal?: AbortSignal,
): Promise<Scenario> {
  const distribution = first.kind === 'distribution' ? await openDistribution(first) : undefined;
  if (!distribution || !isAbsent(variant.variation)) return loadVariant(library, first, variant, signal, distribution);
  let refusal: unknown;
  for (let variation = 0; variation < distribution.count; variation += 1 + Math.floor(variation * STRIDE)) {
    try {
      return await loadVariant(library, first, { ...variant, variation }, signal, distribution);
    } catch (error) {
      if (!(error instanceof LanewayError) || error.code !== 'parameter-constraint') throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

export async function loadVariant(
  library: Library,
  first: OpenFile,
  { variation, parameters }: Variant,
  signal: AbortSignal | undefined,
  distribution: OpenDistribution | undefined,
): Promise<Scenario> {
  const index = isAbsent(variation) ? 0 : whole('variation', variation, 0);
  if (index && !distribution) throw invalidArgument('variation', '0, since the file is no distribution', index);
  const values = [...valuesOf(distribution?.valuesOf(index)), ...valuesOf(parameters)];
  const gathered = await gather(library, await scenarioOf(library, first, distribution), values);
  const shared = await library.borrowMap(gathered.map, signal);
  let compiled: Compiled | undefined;
  try {
    const recipe: Recipe = { map: shared.map, files: gathered.files, values, places: [] };
    compiled = await compileWithAll(library, gathered, recipe);
    recipe.places = await placeGeoPositions(shared.map, compiled);
    throwIfAborted(signal);
    const description = describe(compiled);
    for (const file of [first, ...gathered.files, gathered.map]) if (file) library.used.set(file.path, file.bytes);
    const origin = { library, first, variant: { variation: index, parameters: { ...parameters } }, distribution };
    return new LoadedScenario(origin, shared, recipe, gathered.map?.path ?? null, description);
  } catch (error) {
    shared.release();
    throw error;
  } finally {
    if (compiled) createInstance.spares?.giveBack(compiled.wasm);
  }
}
