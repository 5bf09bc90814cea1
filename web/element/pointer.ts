// Turns pointer events and keys on the stage into hovering and selecting.
import type { Point } from '../core/index.ts';
import type { Feature } from '../three/index.ts';
import type { Stage } from './stage.ts';

/** A press that moves further than this is a drag. A finger or a pen slips more than a mouse. */
const MAX_CLICK_PIXELS = 5;
const MAX_TAP_PIXELS = 14;

type Spot = { clientX: number; clientY: number };

export type PointerHandlers = {
  onHover: (feature: Feature | null) => void;
  onClick: (feature: Feature | null, point: Point | null) => void;
  onEscape: () => void;
  controls: () => 'full' | 'cooperative' | 'none';
};

export function watchPointer(stage: Stage, { onHover, onClick, onEscape, controls }: PointerHandlers): void {
  const { canvas } = stage;
  // A lost context fails the read; there is then nothing under the pointer.
  const featureAt = (event: Spot): Promise<Feature | null> =>
    stage.pickFeature(event.clientX, event.clientY).catch((): null => null);
  let pressed: PointerEvent | undefined;
  let waiting: MouseEvent | undefined;
  let isPicking = false;
  let isInside = false;

  // One pick at a time, always for the latest position.
  const hover = async (event: MouseEvent): Promise<void> => {
    if (controls() === 'none') return;
    waiting = event;
    isInside = true;
    if (isPicking) return;
    isPicking = true;
    while (waiting) {
      const latest = waiting;
      waiting = undefined;
      const feature = await featureAt(latest);
      if (isInside) onHover(feature);
    }
    isPicking = false;
  };

  canvas.addEventListener('pointermove', (event): void => {
    const most = event.pointerType === 'mouse' ? MAX_CLICK_PIXELS : MAX_TAP_PIXELS;
    if (pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > most)
      pressed = undefined;
    if (!event.buttons && event.pointerType !== 'touch') void hover(event);
  });
  canvas.addEventListener('wheel', (event): void => void hover(event), { passive: true });
  canvas.addEventListener('pointerleave', (): void => {
    isInside = false;
    waiting = undefined;
    onHover(null);
  });
  canvas.addEventListener('pointerdown', (event): void => {
    pressed = event.isPrimary && event.button === 0 ? event : undefined;
  });
  const click = (spot: Spot): void => {
    if (controls() === 'none') return;
    const point = stage.pointAt(spot.clientX, spot.clientY).catch((): null => null);
    void Promise.all([featureAt(spot), point]).then((found): void => onClick(...found));
  };
  canvas.addEventListener('pointerup', (event): void => {
    if (pressed) click(event);
    pressed = undefined;
  });
  canvas.addEventListener('pointercancel', (): void => (pressed = undefined));
  canvas.addEventListener('keydown', (event): void => {
    if (event.key === 'Escape') onEscape();
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    click(stage.centre);
  });
  // A pinch on a touchpad comes as Ctrl and the wheel.
  const leaveToPage = (event: WheelEvent): void => {
    if (controls() === 'cooperative' && !event.ctrlKey && !event.metaKey) event.stopImmediatePropagation();
  };
  canvas.addEventListener('wheel', leaveToPage, { capture: true, passive: true });
}
