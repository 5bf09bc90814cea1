export {
  createGeoreference,
  explainGeoreference,
  type GeoExplanation,
  type GeoFix,
  type GeoOptions,
  type Georeference,
} from './georeference.ts';
export { listTraceVehicles, readTrace } from './trace.ts';
export type { Trace, TraceOptions } from './trace-types.ts';
