// Vectors as arrays of three numbers.

export type Triple = [number, number, number];

export function cross([ax, ay, az]: number[], [bx, by, bz]: number[]): Triple {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

export function dot(a: number[], b: number[]): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** Scales each vector in the array to a length of 1, in place. A vector without length is made to point up. */
export function normalize(normals: Float32Array): Float32Array {
  for (let i = 0; i < normals.length; i += 3) {
    const length = Math.sqrt(normals[i] ** 2 + normals[i + 1] ** 2 + normals[i + 2] ** 2);
    for (let axis = 0; axis < 3; axis++) normals[i + axis] = length ? normals[i + axis] / length : Number(axis === 2);
  }
  return normals;
}
