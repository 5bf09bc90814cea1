// The shapes of painted arrows, for the viewer and the exports.

/**
 * Convex polygons in a square from -50 to 50, with x to the right and y back. `directions` holds any of l, s and r.
 * On the road an arrow is about two and a half times as long as this square makes it.
 */
export function arrowOutlines(directions: string): number[][][] {
  const sides = [...(directions.includes('l') ? [-1] : []), ...(directions.includes('r') ? [1] : [])];
  const isStraight = directions.includes('s');
  const shaft = sides.length === 1 ? -22 * sides[0] : 0;
  const [fork, top] = isStraight ? [16, -24] : [-18, -18];
  const rise = fork - 11;
  const flat = [
    [shaft - 6, 50, shaft - 6, top, shaft + 6, top, shaft + 6, 50],
    ...(isStraight ? [[shaft - 20, -22, shaft, -50, shaft + 20, -22]] : []),
    ...sides.flatMap((side) => [
      [shaft - 6 * side, fork, 23 * side, rise - 6, 23 * side, rise + 4, shaft, fork + 11],
      [22 * side, rise - 19, 48 * side, rise - 3, 22 * side, rise + 17],
    ]),
  ];
  return flat.map((numbers) => Array.from({ length: numbers.length / 2 }, (_, i) => numbers.slice(2 * i, 2 * i + 2)));
}
