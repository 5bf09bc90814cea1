// The errors of the signs' artwork.
import type { Dictionary } from './templates.ts';

export const SIGNS: Dictionary = {};
