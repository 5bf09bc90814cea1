// Scores a scenario in which nobody takes the wheel.
import type { Scenario } from 'laneway/scenario';
import { type Outcome, outcomeOf } from '../playground/outcome.ts';
import { breathe, SLICE_MS } from '../playground/steps.ts';

export async function runUndriven(scenario: Scenario, signal: AbortSignal): Promise<Outcome> {
  const demo = scenario.createDemo({ controls: 'none' });
  try {
    while (!signal.aborted && !demo.isOver) {
      const until = performance.now() + SLICE_MS;
      while (!demo.isOver && performance.now() < until) demo.advance();
      await breathe();
    }
    return outcomeOf(demo);
  } finally {
    demo.run.dispose();
  }
}
