export {
  createGeoreference,
  explainGeoreference,
  type GeoExplanation,
  type GeoFix,
  type GeoOptions,
  type Georeference,
} from './georeference.ts';
export { readTrace, type Trace, type TraceOptions } from './trace.ts';
