// Turns pointer events on the stage into hovering and selecting.
import type { Point } from '../core/index.ts';
import type { Feature } from '../three/index.ts';
import type { Stage } from './stage.ts';

const MAX_CLICK_PIXELS = 5;

export type PointerHandlers = {
  onHover: (feature: Feature | null) => void;
  onClick: (feature: Feature | null, point: Point | null) => void;
  onEscape: () => void;
};

export function watchPointer(stage: Stage, { onHover, onClick, onEscape }: PointerHandlers): void {
  const { canvas } = stage;
  // A lost context fails the read; there is then nothing under the pointer.
  const featureAt = (event: MouseEvent): Promise<Feature | null> =>
    stage.pickFeature(event.clientX, event.clientY).catch((): null => null);
  let pressed: PointerEvent | undefined;
  let waiting: MouseEvent | undefined;
  let isPicking = false;
  let isInside = false;

  // One pick at a time, always for the latest position.
  const hover = async (event: MouseEvent): Promise<void> => {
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
    if (pressed && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > MAX_CLICK_PIXELS)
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
  canvas.addEventListener('pointerup', (event): void => {
    if (pressed) {
      const point = stage.pointAt(event.clientX, event.clientY).catch((): null => null);
      void Promise.all([featureAt(event), point]).then((found): void => onClick(...found));
    }
    pressed = undefined;
  });
  canvas.addEventListener('keydown', (event): void => {
    if (event.key === 'Escape') onEscape();
  });
}
