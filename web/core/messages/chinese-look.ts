// The errors of the look and its styles.
import type { Dictionary } from './templates.ts';

export const LOOK: Dictionary = {};
