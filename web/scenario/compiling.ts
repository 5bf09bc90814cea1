// Makes a scenario in an instance of its own, from files that have been gathered.
import { LanewayError } from '../core/errors.ts';
import type { RoadMap } from '../core/index.ts';
import { collect, type Pointer } from '../core/instance.ts';
import { withCopyOf } from '../core/map-copy.ts';
import * as c from './boundary.generated.ts';
import { fileSetOf, type OpenFile } from './library.ts';
import { createInstance } from './module.ts';
import type { ScenarioDiagnostic } from './types.ts';

/** A geographic position on the map. `east` is the heading that points east there. */
export type Placed = { x: number; y: number; east: number };
/** This is all that a scenario is made from. The first file is the scenario's own. */
export type Recipe = {
  map: RoadMap;
  files: readonly OpenFile[];
  values: c.ParameterValue[];
  places: readonly Placed[];
};
export type Compiled = { wasm: c.Wasm; scenario: Pointer<'xodr_scenario'> };

/** Projections use the engine's own sine and cosine, whose last bits differ. So results are rounded to one in this many. */
const ROUNDING = 1e4;
const EAST = 90;

/** The caller gives the instance back, unless this throws. */
export function compile({ map, files, values, places }: Recipe): Compiled {
  const wasm = withCopyOf(map, createInstance);
  try {
    const set = fileSetOf(wasm, files);
    const scenario = c.scenarioCreate(wasm, { files: set, choice: { file: 0, values } });
    c.scenarioFilesFree(wasm, { files: set });
    for (const [index, place] of places.entries()) c.placeGeoPosition(wasm, { scenario, index, ...place });
    return { wasm, scenario };
  } catch (error) {
    createInstance.spares?.giveBack(wasm);
    throw error;
  }
}

/** Places the geographic positions, and fetches the projections only if there are any. */
export async function placeGeoPositions(map: RoadMap, { wasm, scenario }: Compiled): Promise<Placed[]> {
  const positions = collect((index) => c.getGeoPosition(wasm, { scenario, index }));
  if (!positions.length) return [];
  const georeference = (await import('../geo/georeference.ts')).createGeoreference(map);
  const rounded = (value: number): number => Math.round(value * ROUNDING) / ROUNDING;
  return positions.map(({ longitude, latitude, file, line }, index) => {
    if (!georeference)
      throw new LanewayError(
        'invalid-scenario',
        `${file}, line ${line}: A <GeoPosition> needs a map with a usable georeference.`,
        { line },
      );
    const { x, y, heading = 0 } = georeference.fromLonLat({ lon: longitude, lat: latitude, bearing: EAST });
    const place = { x: rounded(x), y: rounded(y), east: rounded(heading) };
    c.placeGeoPosition(wasm, { scenario, index, ...place });
    return place;
  });
}

export const diagnosticsFrom = (itemAt: (index: number) => c.ScenarioDiagnostic | undefined): ScenarioDiagnostic[] =>
  collect(itemAt).map(({ severity, code, message, file, line, count }) => ({
    severity,
    code,
    message,
    file,
    line,
    count,
  }));
