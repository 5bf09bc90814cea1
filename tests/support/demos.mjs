import { runInNewContext } from 'node:vm';
import { createMath } from 'laneway/sim';

/** The function `control` of a test's own code, with the Math that the playground gives it. */
export const controllerOf = (code, seed) => runInNewContext(`${code}\n;control`, { Math: createMath(seed) });
