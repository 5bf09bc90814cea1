export { openDocument } from './document.ts';
export { listRules } from './check.ts';
export type * from './types.ts';
export type * from './check-types.ts';
export { tableOf } from './tables/table.ts';
export { toCsv } from './tables/csv.ts';
export type * from './tables/types.ts';
export { reportOf } from './reports/report.ts';
export type * from './reports/types.ts';
