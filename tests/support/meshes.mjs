// Reads tiles back into world coordinates.

export function vertices({ tiles }, kind) {
  return tiles.flatMap(({ origin, [kind]: mesh }) => Array.from(mesh.keys, (_, i) => vertex(origin, mesh, i)));
}

function vertex(origin, { positions, normals, keys, coords, dashes }, i) {
  return {
    x: origin.x + positions[3 * i],
    y: origin.y + positions[3 * i + 1],
    z: origin.z + positions[3 * i + 2],
    key: keys[i],
    material: normals[4 * i + 3],
    normal: [0, 1, 2].map((axis) => normals[4 * i + axis] / 127),
    coords: coords && [coords[2 * i], coords[2 * i + 1]],
    dashes: dashes && [dashes[2 * i], dashes[2 * i + 1]],
  };
}

export function triangles({ tiles }, kind) {
  return tiles.flatMap(({ origin, [kind]: mesh }) =>
    Array.from({ length: mesh.indices.length / 3 }, (_, i) =>
      [0, 1, 2].map((corner) => vertex(origin, mesh, mesh.indices[3 * i + corner])),
    ),
  );
}

/** Twice the signed area in plan. */
export const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** The heights of the triangles that cover a point. */
export function heightsAt(all, point) {
  return all.flatMap(([a, b, c]) => {
    const shares = [turn(point, b, c), turn(a, point, c), turn(a, b, point)].map((part) => part / turn(a, b, c));
    return shares.every((share) => share >= -1e-6) ? [shares[0] * a.z + shares[1] * b.z + shares[2] * c.z] : [];
  });
}

export function instances({ tiles }) {
  return tiles.flatMap(({ origin, instances: batches }) =>
    batches.flatMap(({ shape, transforms, keys }) =>
      Array.from(keys, (key, i) => {
        const column = (index) => [0, 4, 8].map((row) => transforms[12 * i + row + index]);
        const [x, y, z] = column(3);
        const [length, width, height] = [0, 1, 2].map((index) => Math.hypot(...column(index)));
        return {
          shape,
          key,
          x: origin.x + x,
          y: origin.y + y,
          z: origin.z + z,
          length,
          width,
          height,
          heading: Math.atan2(column(0)[1], column(0)[0]),
        };
      }),
    ),
  );
}

export function extent(points) {
  const range = (axis) =>
    [Math.min, Math.max].map((pick) => Number(pick(...points.map((point) => point[axis])).toFixed(3)) + 0);
  return { x: range('x'), y: range('y'), z: range('z') };
}
