// The errors of street maps.
import type { Dictionary } from './templates.ts';

export const STREET_MAPS: Dictionary = {};
