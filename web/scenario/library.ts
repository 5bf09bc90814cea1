// Keeps the files and the maps that a scenario and its variations have read, so that none is read twice.
import { LanewayError } from '../core/errors.ts';
import type { RoadMap } from '../core/index.ts';
import { allocated, known, type Pointer } from '../core/instance.ts';
import { loadMap } from '../core/load-map.ts';
import { readSource } from '../document/reading.ts';
import * as c from './boundary.generated.ts';
import { createInstance } from './module.ts';
import type { Bytes, Found, Shelf } from './shelves.ts';

/** An OpenSCENARIO file as C takes it, with what it says of itself. */
export type OpenFile = Found & Omit<c.ScenarioFile, 'index'> & { utf8: Bytes };

/** A map that several scenarios share. The last to release it disposes of it. */
export type SharedMap = { readonly map: RoadMap; retain(): void; release(): void };

const NO_ROADS = '<OpenDRIVE><header revMajor="1" revMinor="7"/></OpenDRIVE>';

/** Runs a job on an instance that is then dropped. */
export function withInstance<Result>(job: (wasm: c.Wasm) => Result): Result {
  const wasm = createInstance();
  try {
    return job(wasm);
  } finally {
    createInstance.spares?.giveBack(wasm);
  }
}

/** Gives a set in which the files have the indices that they have in the list. */
export function fileSetOf(wasm: c.Wasm, list: readonly OpenFile[]): Pointer<'xodr_scenario_files'> {
  const files = allocated(c.scenarioFilesCreate(wasm));
  for (const { path, utf8 } of list) c.addScenarioFile(wasm, { files, name: path, bytes: utf8 });
  return files;
}

export async function openFile(found: Found): Promise<OpenFile> {
  const { utf8 } = await readSource(found.bytes, { bytes: c.MAX_SCENARIO_BYTES });
  await createInstance.spares?.reserve(1);
  return withInstance((wasm) => {
    const files = allocated(c.scenarioFilesCreate(wasm));
    return { ...found, ...known(c.addScenarioFile(wasm, { files, name: found.path, bytes: utf8 })), utf8 };
  });
}

function remembered<Value>(values: Map<string, Value>, key: string, make: () => Value): Value {
  if (!values.has(key)) values.set(key, make());
  return values.get(key) as Value;
}

export class Library {
  readonly shelf: Shelf;
  /** These files have been needed, by their paths. */
  readonly used: Map<string, Bytes> = new Map();
  readonly #found: Map<string, Promise<Found | undefined>> = new Map();
  readonly #opened: Map<string, Promise<OpenFile>> = new Map();
  readonly #maps: Map<string, Promise<SharedMap>> = new Map();

  constructor(shelf: Shelf) {
    this.shelf = shelf;
  }

  find(path: string): Promise<Found | undefined> {
    return remembered(this.#found, path, () => this.shelf.find(path));
  }

  async open(path: string): Promise<OpenFile | undefined> {
    const found = await this.find(path);
    return found && remembered(this.#opened, found.path, () => openFile(found));
  }

  async #load(found: Found | undefined, signal?: AbortSignal): Promise<SharedMap> {
    const key = found?.path ?? '';
    try {
      const map = await loadMap(found?.bytes ?? NO_ROADS, { signal });
      let holders = 0;
      const release = (): void => {
        if (--holders) return;
        this.#maps.delete(key);
        map.dispose();
      };
      const retain = (): void => {
        holders++;
      };
      return { map, retain, release };
    } catch (cause) {
      this.#maps.delete(key);
      if (!(cause instanceof LanewayError)) throw cause;
      throw new LanewayError(cause.code, `${key}: ${cause.message}`, { line: cause.line, column: cause.column, cause });
    }
  }

  /** Without a file, it gives a map without roads. The caller releases it. */
  async borrowMap(found: Found | undefined, signal?: AbortSignal): Promise<SharedMap> {
    const key = found?.path ?? '';
    const loading = remembered(this.#maps, key, () => this.#load(found, signal));
    const shared = await loading;
    // Its last holder may have let it go meanwhile.
    if (this.#maps.get(key) !== loading) return this.borrowMap(found, signal);
    shared.retain();
    return shared;
  }
}
