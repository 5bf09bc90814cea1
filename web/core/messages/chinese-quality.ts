// TODO: say what these are.
import type { Dictionary } from './templates.ts';

export const QUALITY: Dictionary = {};
