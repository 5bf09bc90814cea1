// The strip of arrows for the lanes at the next junction.
import type { LaneGuidance, Turn } from '../../core/index.ts';
import { createPart, withAttributes } from '../dom.ts';
import { filled } from '../text.ts';
import type { EgoStatus } from '../types.ts';
import { createIcon, drawIcon, type HudStyle } from './parts.ts';

/** The strip appears this many metres or seconds before the junction. */
const SHOWN_METRES = 200;
const SHOWN_SECONDS = 20;

const ARROWS: Record<Turn, string> = {
  left: 'M12 22v-6a3 3 0 0 0-3-3H2.5M5.5 10l-3 3 3 3',
  straight: 'M12 22V2.5M9 5.5l3-3 3 3',
  right: 'M12 22v-6a3 3 0 0 1 3-3h6.5M18.5 10l3 3-3 3',
  back: 'M12 22V11a3.5 3.5 0 0 0-7 0v9M2 17l3 3 3-3',
};
const DEAD_END = 'M12 22V11M8 11h8';

/**
 * It says nothing where there is no choice. Nor would it help during a turn, when it is about the next one, or at a
 * roundabout, where every lane bends the same way whatever its exit.
 */
function lanesToShow({ laneGuidance, manoeuvre, nextManoeuvre, speed, isStale }: EgoStatus): LaneGuidance | null {
  if (!laneGuidance || isStale) return null;
  const { distance, lanes } = laneGuidance;
  const turn = manoeuvre?.type === 'change' ? nextManoeuvre : manoeuvre;
  const isBusy = turn && turn.distance < (turn.roundaboutExit ? distance + 1 : 1e-3);
  const hasChoice = lanes.some(
    ({ turns, recommended }) => String(turns) !== String(lanes[0].turns) || recommended !== lanes[0].recommended,
  );
  return hasChoice && !isBusy && distance < Math.max(SHOWN_METRES, SHOWN_SECONDS * speed) ? laneGuidance : null;
}

export class LaneStrip {
  readonly element: HTMLElement = withAttributes(createPart('div', 'lanes'), { role: 'img' });

  show(status: EgoStatus, { words }: HudStyle): void {
    const { element } = this;
    const { lanes = [], turn: taken = null } = lanesToShow(status) ?? {};
    element.hidden = !lanes.length;
    while (element.children.length > lanes.length) element.lastChild?.remove();
    const names = lanes.map(({ turns, recommended }, i) => {
      const icon = (element.children[i] as SVGSVGElement | undefined) ?? element.appendChild(createIcon(2));
      const draw = (shown: Turn[]): string => shown.map((turn) => ARROWS[turn]).join('');
      // Without a route no turn is the wrong one, so all are drawn in full.
      drawIcon(icon, draw(turns) || DEAD_END, draw(turns.filter((turn) => !taken || (recommended && turn === taken))));
      icon.classList.toggle('recommended', recommended);
      const name = turns.map((turn) => words[turn]).join('/') || words.ends;
      return recommended ? filled(words.recommended, name) : name;
    });
    element.setAttribute('aria-label', filled(words.lanes, names.join(', ')));
  }
}
