// The colours of the structures' late parts. Banks, decks and piers take the materials `median` and `concrete`.
import type { Theme } from '../../palette.ts';

/** A `lens` is the lit glass of a street lamp, and is null where the lamps are off. */
export const STRUCTURE_COLORS: Record<Theme, { lens: string | null }> = {
  light: { lens: null },
  dark: { lens: '#fff3d6' },
};
