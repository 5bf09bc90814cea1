// The errors of vehicles and their models.
import type { Dictionary } from './templates.ts';

export const VEHICLES: Dictionary = {};
