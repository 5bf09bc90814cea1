// A polynomial that follows a smooth function of the map's x and y. It says how the map's plane bends on the street map.
import { Vector3 } from 'three';

/** The polynomial meets the function at each pair of these, which count in steps from its centre. */
const NODES = [-2, -1, 0, 1, 2];
/** It has this many powers of x, from the 0th, and as many of y. */
export const POWERS: number = NODES.length;
/** Row n has the weights of the values at the nodes that give the coefficient of the nth power. */
const WEIGHTS = [
  [0, 0, 24, 0, 0],
  [2, -16, 0, 16, -2],
  [-1, 16, -30, 16, -1],
  [-2, 4, 0, -4, 2],
  [1, -4, 6, -4, 1],
].map((row) => row.map((weight) => weight / 24));

/** Its x and y are metres from its centre. The function is `centre + x alongX + y alongY + rest(x, y)`. */
export class Bend {
  readonly centre: Vector3;
  readonly alongX: Vector3;
  readonly alongY: Vector3;
  /** These make up the rest. Term `POWERS * j + i` is multiplied by the ith power of x / step, and the jth of y / step. */
  readonly terms: Vector3[];
  readonly step: number;

  /** It is good within two steps of the centre in each direction. */
  constructor(at: (x: number, y: number) => Vector3, step: number) {
    const values = NODES.flatMap((y) => NODES.map((x) => at(x * step, y * step)));
    this.step = step;
    this.terms = WEIGHTS.flatMap((ofY) =>
      WEIGHTS.map((ofX) =>
        values.reduce(
          (sum, value, node) => sum.addScaledVector(value, ofX[node % POWERS] * ofY[Math.floor(node / POWERS)]),
          new Vector3(),
        ),
      ),
    );
    this.centre = this.#take(0);
    this.alongX = this.#take(1).divideScalar(step);
    this.alongY = this.#take(POWERS).divideScalar(step);
  }

  #take(index: number): Vector3 {
    return this.terms.splice(index, 1, new Vector3())[0];
  }

  /** This is what one matrix cannot do. The shader works out the same. */
  rest(x: number, y: number): Vector3 {
    const [u, v] = [x / this.step, y / this.step];
    return this.terms.reduce(
      (sum, term, index) => sum.addScaledVector(term, u ** (index % POWERS) * v ** Math.floor(index / POWERS)),
      new Vector3(),
    );
  }
}
