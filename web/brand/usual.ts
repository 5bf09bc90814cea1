// The values that hold where a brand gives none. Their keys are all that a brand may have.
import { TERRAIN_COLORS } from '../terrain/three/colors.ts';
import type { Theme } from '../three/index.ts';
import { USUAL_LOOKS } from '../three/late/look.ts';
import type { BrandLook } from './types.ts';

// These repeat the element's style sheets, which the first frame needs without this code. A test keeps them alike.
const ROUTE = '#1f7fe0';
const LIGHT_HUD: BrandLook['hud'] = {
  text: '#1d232b',
  card: '#ffffff',
  warning: '#c62f28',
  error: '#d9483f',
  shadow: '#00000033',
  button: '#88888822',
  crosshair: '#ffffff',
  crosshairEdge: '#000000aa',
  statistics: '#14181ed9',
  statisticsText: '#f2f4f7',
  lampHousing: '#14171c',
  lampOff: '#4a505a',
  lampRed: '#ff4438',
  lampYellow: '#ffc933',
  lampGreen: '#2fe07a',
};
const DARK_HUD: BrandLook['hud'] = { ...LIGHT_HUD, text: '#e6eaf0', card: '#232934', warning: '#ff7b72' };

export function usualLook(theme: Theme): BrandLook {
  const hud = theme === 'dark' ? DARK_HUD : LIGHT_HUD;
  return { ...USUAL_LOOKS[theme], route: ROUTE, terrain: TERRAIN_COLORS[theme], hud };
}
