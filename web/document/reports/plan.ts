// Draws the places of findings as SVG. Each road is drawn once, each square of a grid lists the roads around it, and a
// picture only refers to its square. So a picture costs about 200 bytes, however many there are.
import type { BorderPiece, Point, RoadMap } from '../../core/index.ts';
import type { Finding } from '../check-types.ts';

/** A picture shows this many metres. */
export const VIEW: { width: number; height: number } = { width: 60, height: 40 };
const SQUARE_METRES = 20;
/** Coordinates are whole decimetres, which is less than half a pixel. */
const UNITS_IN_METRE = 10;
const TOLERANCE_METRES = 0.08;
const SPOT_METRES = 2.6;

/** These are the classes of the style sheet, from the bottom up. */
const SURFACES = ['other', 'walk', 'drive'] as const;
type Surface = (typeof SURFACES)[number];
const DRIVEN =
  /^(driving|bidirectional|entry|exit|mwyEntry|mwyExit|onRamp|offRamp|connectingRamp|slipLane|bus|taxi|HOV)$/;

export type Plan = {
  /** This SVG must be in the page once. */
  definitions: string;
  /** A finding has none if it has no place, or no lane is near. */
  pictures: Map<Finding, string>;
};

type Units = [x: number, y: number];
type Square = { id: string; roads: Set<string> };

function surfaceOf(type: string): Surface {
  if (DRIVEN.test(type)) return 'drive';
  return type === 'sidewalk' || type === 'walking' ? 'walk' : 'other';
}

/** Gives a closed path in relative steps, which are short. */
function pathThrough(corners: Units[]): string {
  const steps = corners
    .slice(1)
    .map(([x, y], i) => `${x - corners[i][0]} ${y - corners[i][1]}`)
    .filter((step) => step !== '0 0');
  return steps.length ? `M${corners[0].join(' ')}l${steps.join(' ')}z`.replaceAll(' -', '-') : '';
}

class Drawing {
  readonly #map: RoadMap;
  readonly #prefix: string;
  readonly #squares: Map<string, Square> = new Map();
  /** These are the roads that some picture shows, by their ids in the map, with the keys of the lanes that it shows. */
  readonly #roads: Map<string, { id: string; keys: Set<number> }> = new Map();

  constructor(map: RoadMap, prefix: string) {
    this.#map = map;
    this.#prefix = prefix;
  }

  /** Browsers draw in single precision, so units count from the map's corner. Their y points down. */
  #unitsOf(x: number, y: number): Units {
    const { min, max } = this.#map.bounds;
    return [Math.round((x - min.x) * UNITS_IN_METRE), Math.round((max.y - y) * UNITS_IN_METRE)];
  }

  #squareAt({ x, y }: Point): Square {
    const west = Math.floor(x / SQUARE_METRES) * SQUARE_METRES;
    const south = Math.floor(y / SQUARE_METRES) * SQUARE_METRES;
    const name = `${west} ${south}`;
    const known = this.#squares.get(name);
    if (known) return known;
    const square = { id: `${this.#prefix}s${this.#squares.size}`, roads: new Set<string>() };
    const min = { x: west - VIEW.width / 2, y: south - VIEW.height / 2 };
    const max = { x: min.x + SQUARE_METRES + VIEW.width, y: min.y + SQUARE_METRES + VIEW.height };
    for (const key of this.#map.withinBox({ min, max }).lanes) {
      const { road } = this.#map.lane(key);
      const drawn = this.#roads.get(road) ?? { id: `${this.#prefix}r${this.#roads.size}`, keys: new Set<number>() };
      drawn.keys.add(key);
      this.#roads.set(road, drawn);
      square.roads.add(drawn.id);
    }
    this.#squares.set(name, square);
    return square;
  }

  #outlineOf(key: number): string {
    const { left, right } = this.#map.laneBorders(key, { tolerance: TOLERANCE_METRES });
    const cornersOf = (border: BorderPiece[]): Units[] =>
      border.flatMap(({ points }) =>
        Array.from({ length: points.length / 3 }, (_, i) => this.#unitsOf(points[3 * i], points[3 * i + 1])),
      );
    return pathThrough([...cornersOf(left), ...cornersOf(right).reverse()]);
  }

  pictureOf({ position, road }: Finding): string | undefined {
    if (!position || !Number.isFinite(position.x + position.y)) return undefined;
    const square = this.#squareAt(position);
    if (!square.roads.size) return undefined;
    const [x, y] = this.#unitsOf(position.x, position.y);
    const width = VIEW.width * UNITS_IN_METRE;
    const height = VIEW.height * UNITS_IN_METRE;
    const own = road === undefined ? undefined : this.#roads.get(road);
    return [
      `<svg viewBox="${x - width / 2} ${y - height / 2} ${width} ${height}" aria-hidden="true">`,
      `<use href="#${square.id}"/>`,
      own ? `<use class="own" href="#${own.id}"/>` : '',
      `<circle cx="${x}" cy="${y}" r="${SPOT_METRES * UNITS_IN_METRE}"/></svg>`,
    ].join('');
  }

  /** Gives what the pictures so far refer to. */
  definitions(): string {
    const roads = [...this.#roads.values()].map(({ id, keys }) => {
      const paths: Record<Surface, string> = { other: '', walk: '', drive: '' };
      for (const key of keys) paths[surfaceOf(this.#map.lane(key).type)] += this.#outlineOf(key);
      const drawn = SURFACES.filter((name) => paths[name]).map((name) => `<path class="${name}" d="${paths[name]}"/>`);
      return `<g id="${id}">${drawn.join('')}</g>`;
    });
    const squares = [...this.#squares.values()].map(
      (square) => `<g id="${square.id}">${Array.from(square.roads, (id) => `<use href="#${id}"/>`).join('')}</g>`,
    );
    return [...roads, ...squares].join('\n');
  }
}

/** Every id in the SVG starts with the prefix, so that one page can hold several maps. */
export function planOf(map: RoadMap, findings: readonly Finding[], prefix: string): Plan {
  const drawing = new Drawing(map, prefix);
  const pictures = new Map<Finding, string>();
  for (const finding of findings) {
    const picture = drawing.pictureOf(finding);
    if (picture) pictures.set(finding, picture);
  }
  return { definitions: drawing.definitions(), pictures };
}
