// TODO: say what these are.
import type { Dictionary } from './templates.ts';

export const COMPARING: Dictionary = {};
