export { whenReady } from '../core/preparing.ts';
/** @internal */
// oxlint-disable-next-line unicorn/no-thenable
export { then } from '../core/preparing.ts';
export {
  createGeoreference,
  explainGeoreference,
  type GeoExplanation,
  type GeoFix,
  type GeoOptions,
  type Georeference,
} from './georeference.ts';
export { listTraces, listTraceVehicles, readTrace } from './trace.ts';
export type { Trace, TraceEntry, TraceOptions } from './trace-types.ts';
