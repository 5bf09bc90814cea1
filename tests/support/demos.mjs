import { compileFunction } from 'node:vm';
import { checkAnswer, createDemo, createMath } from 'laneway/sim';
import { onTestFinished } from 'vitest';

/** The function `control` of a test's own code, with the Math that the playground gives it. */
export const controllerOf = (code, seed) => compileFunction(`${code}\n;return control`, ['Math'])(createMath(seed));

/** Drives a demo until it is over. `watch` gets each observation, its answer and the simulation. */
export function runDemo(map, setup, code, { watch, navMesh } = {}) {
  const demo = createDemo(map, { seed: 1, vehicles: 0, ...setup }, navMesh);
  onTestFinished(() => demo.simulation.dispose());
  const control = controllerOf(code, setup.seed ?? 1);
  while (!demo.isOver) {
    const observation = demo.observe();
    const answer = checkAnswer(control(observation));
    if (answer.wrong || answer.ignored.length) throw new Error(`A faulty answer: ${JSON.stringify(answer)}`);
    watch?.(observation, answer, demo.simulation);
    demo.advance(answer.control);
  }
  return demo.simulation;
}
