export { openDocument } from './document.ts';
export { listRules } from './check.ts';
export type * from './types.ts';
export type * from './check-types.ts';
export type * from './fix-types.ts';
