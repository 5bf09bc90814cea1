// The looks of the halos round lit traffic lights.
import { COLORS } from '../../../signs/art.ts';

const LAMPS = { red: COLORS.redLamp, yellow: COLORS.yellowLamp, green: COLORS.greenLamp };

/** `reach` is the halo's radius, in radii of its lamp. */
export const GLOW_LOOKS = {
  light: { colors: LAMPS, opacity: 0.6, reach: 2.8 },
  dark: { colors: LAMPS, opacity: 0.9, reach: 5.5 },
};
