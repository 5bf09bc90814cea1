export { type Change, type ChangeKind, compareMaps, type CompareOptions } from './compare.ts';
export { openDocument } from './document.ts';
export { listRules } from './check.ts';
export type * from './types.ts';
export type * from './check-types.ts';
export { tableOf } from './tables/table.ts';
export { toCsv } from './tables/csv.ts';
export type * from './tables/types.ts';
export type * from './edit-types.ts';
