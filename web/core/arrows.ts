// The shapes of painted arrows, for the viewer and the exports.

/** An arrow that asks to merge is a shaft that bends over to one side. */
function mergeArrow(side: number): number[][] {
  return [
    [-24, 50, -24, 10, -12, 14, -12, 50],
    [-24, 10, 4, -28, 16, -23, -12, 14],
    [-12, -32, 30, -50, 30, -14],
  ].map((numbers) => numbers.map((value, i) => (i % 2 ? value : side * value)));
}

/** A U-turn leaves the shaft at `shaft` and `top`, and points back on the left. */
function turnBack(shaft: number, top: number): number[][] {
  return [
    [-34, top, shaft + 6, top, shaft + 6, top + 8, -34, top + 8],
    [-34, top, -22, top, -22, top + 26, -34, top + 26],
    [-46, top + 24, -10, top + 24, -28, top + 46],
  ];
}

/**
 * Convex polygons in a square from -50 to 50, with x to the right and y back. `directions` holds any of l, s, r and u,
 * or else < or > for merging. On the road an arrow is about two and a half times as long as this square makes it.
 */
export function arrowOutlines(directions: string): number[][][] {
  const flat = /[<>]/.test(directions) ? mergeArrow(directions.includes('<') ? -1 : 1) : turnArrow(directions);
  return flat.map((numbers) => Array.from({ length: numbers.length / 2 }, (_, i) => numbers.slice(2 * i, 2 * i + 2)));
}

function turnArrow(directions: string): number[][] {
  const sides = [...(directions.includes('l') ? [-1] : []), ...(directions.includes('r') ? [1] : [])];
  const isStraight = directions.includes('s');
  const turnsBack = directions.includes('u');
  const shaft = sides.length === 1 ? -22 * sides[0] : turnsBack && !sides.length ? 22 : 0;
  const [fork, top] = isStraight ? [16, -24] : [-18, -18];
  const rise = fork - 11;
  return [
    ...(turnsBack ? turnBack(shaft, isStraight || sides.length ? 2 : top) : []),
    [shaft - 6, 50, shaft - 6, top, shaft + 6, top, shaft + 6, 50],
    ...(isStraight ? [[shaft - 20, -22, shaft, -50, shaft + 20, -22]] : []),
    ...sides.flatMap((side) => [
      [shaft - 6 * side, fork, 23 * side, rise - 6, 23 * side, rise + 4, shaft, fork + 11],
      [22 * side, rise - 19, 48 * side, rise - 3, 22 * side, rise + 17],
    ]),
  ];
}
