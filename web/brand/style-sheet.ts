// The style sheet that puts a brand on the element. It comes after viewer.css and hud.css, whose classes it names.
import type { Theme } from '../three/index.ts';
import type { BrandLook } from './types.ts';

/** The page's custom properties win, and so does a font that it gives the element. */
function rulesOf(frame: string, { accent, route, ego, hud, font }: BrandLook, host: string): string {
  return `
    ${host} { font-family: ${font.family} }
    ${frame} {
      --text: var(--laneway-text, ${hud.text});
      --card: var(--laneway-card, ${hud.card});
      --accent: var(--laneway-accent, ${accent});
      ${ego ? `--ego: var(--laneway-ego, ${ego});` : ''}
      --warning: ${hud.warning};
    }
    ${frame} .probes > :nth-child(3) { color: var(--laneway-route, ${route}) }
    ${frame} .crosshair { border-color: ${hud.crosshair}; box-shadow: 0 0 0 2px ${hud.crosshairEdge} }
    ${frame} .status { box-shadow: 0 4px 24px ${hud.shadow} }
    ${frame} .status[role='alert'] { border-color: ${hud.error} }
    ${frame} button { background: ${hud.button} }
    ${frame} .statistics { color: ${hud.statisticsText}; background: ${hud.statistics} }
    ${frame} :is(.guidance > *, .ahead > *, .speed, .limit) { box-shadow: 0 0.15em 0.9em ${hud.shadow} }
    ${frame} .lamps { background: ${hud.lampHousing} }
    ${frame} .lamps > * { background: ${hud.lampOff} }
    ${frame} [data-state^='red'] i:nth-child(1) { background: ${hud.lampRed} }
    ${frame} [data-state$='ellow'] i:nth-child(2) { background: ${hud.lampYellow} }
    ${frame} [data-state='green'] i:nth-child(3) { background: ${hud.lampGreen} }`;
}

export function createStyleSheet({ light, dark }: Record<Theme, BrandLook>): CSSStyleSheet {
  // The host does not show its theme, so a dark theme's own font goes on the frame.
  const darkHost = dark.font.family === light.font.family ? ':host' : '.frame.dark';
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rulesOf('.frame:not(.dark)', light, ':host') + rulesOf('.frame.dark', dark, darkHost));
  return sheet;
}
