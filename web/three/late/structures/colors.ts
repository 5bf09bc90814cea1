// The colours of the structures' late parts. Decks, piers and walls take the material `concrete`.
import type { Theme } from '../../palette.ts';

/** A `bank` is an embankment's grass. A `lens` is the lit glass of a street lamp, and is null where the lamps are off. */
export const STRUCTURE_COLORS: Record<Theme, { bank: string; lens: string | null }> = {
  light: { bank: '#b3c9ad', lens: null },
  dark: { bank: '#24393a', lens: '#fff3d6' },
};
