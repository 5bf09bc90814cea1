// A demo goes in steps of a tenth of a second. Counting those, and not seconds, keeps rounding out of comparisons.

export const STEPS_PER_SECOND = 10;

export const stepAt = (seconds: number): number => Math.round(seconds * STEPS_PER_SECOND);
export const timeAt = (step: number): number => step / STEPS_PER_SECOND;

/** A time in ticks may exceed its step's by this share of a step, through rounding. */
const SLACK = 1e-6;

/** Gives the first step that shows what happened at this time. */
export const stepAfter = (seconds: number): number => Math.max(0, Math.ceil(seconds * STEPS_PER_SECOND - SLACK));

/** Work that could freeze the page goes on for this long at a time. */
export const SLICE_MS = 25;

/** Lets the page draw and take input. Unlike a timer, this is not slowed down in a hidden tab. */
export function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve): void => {
    port1.addEventListener('message', (): void => resolve(port1.close()));
    port1.start();
    port2.postMessage(0);
  });
}
