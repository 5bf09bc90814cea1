// The errors of structures and the ground.
import type { Dictionary } from './templates.ts';

export const STRUCTURES: Dictionary = {};
