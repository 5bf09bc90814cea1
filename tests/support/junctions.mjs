// Generates junctions for tests.
import { cubic, document, geometry, lane, road, section } from './maps.mjs';

const WIDTH = 3.5;
const ARM = 100;
const width = cubic('width', WIDTH);
const toRoad = (name, id, end) => `<${name} elementType="road" elementId="${id}" contactPoint="${end}"/>`;
const toJunction = (name, id) => `<${name} elementType="junction" elementId="${id}"/>`;
const linkedLane = (id, from, to) =>
  lane(id, { width, inner: `<link><predecessor id="${from}"/><successor id="${to}"/></link>` });

/**
 * A junction "9" of arms "0", "1" and so on, anticlockwise from the east. Each arm runs outwards. Road "a-b" leads from
 * arm a to arm b, and has this many lane sections. `onArm` gives more content for an arm, and `inner` for the junction.
 * `curvesOf` may replace a connecting road's single arc by several, as [length, curvature].
 */
export function star({
  arms = 4,
  radius = 12,
  rule = 'RHT',
  sections = 1,
  onArm = () => '',
  inner = '',
  curvesOf,
} = {}) {
  const side = rule === 'RHT' ? -1 : 1;
  const attributes = `rule="${rule}"`;
  const angle = (arm) => (2 * Math.PI * arm) / arms;
  const mouth = (arm) => ({ x: radius * Math.cos(angle(arm)), y: radius * Math.sin(angle(arm)) });
  const parts = [];
  const connections = [];
  for (let from = 0; from < arms; from++) {
    const lanes = section({ left: [lane(1, { width })], right: [lane(-1, { width })] });
    parts.push(
      road({
        id: from,
        ...mouth(from),
        hdg: angle(from),
        length: ARM,
        attributes,
        lanes,
        inner: `<link>${toJunction('predecessor', 9)}</link>${onArm(from)}`,
      }),
    );
    for (let step = 1; step < arms; step++) {
      const to = (from + step) % arms;
      const turn = angle(step) - Math.PI;
      const length = Math.abs(turn) < 1e-9 ? 2 * radius : (radius * turn) / Math.tan(turn / 2);
      const curves = curvesOf?.(step) ?? [[length, turn / length]];
      const total = curves.reduce((sum, [part]) => sum + part, 0);
      const own = (i) => [linkedLane(side, i ? side : -side, side)];
      const cut = Array.from({ length: sections }, (_, i) =>
        section({ s: (total * i) / sections, left: side > 0 ? own(i) : [], right: side < 0 ? own(i) : [] }),
      );
      const link = `<link>${toRoad('predecessor', from, 'start')}${toRoad('successor', to, 'start')}</link>`;
      const planView = chain({ ...mouth(from), hdg: angle(from) + Math.PI }, curves);
      parts.push(
        road({
          id: `${from}-${to}`,
          junction: 9,
          length: total,
          planView,
          attributes,
          lanes: cut.join(''),
          inner: link,
        }),
      );
      connections.push(
        `<connection id="${connections.length}" incomingRoad="${from}" connectingRoad="${from}-${to}" contactPoint="start"><laneLink from="${-side}" to="${side}"/></connection>`,
      );
    }
  }
  return document(...parts, `<junction id="9">${connections.join('')}${inner}</junction>`);
}

/** Joins arcs and lines, each given as [length, curvature], from a start. */
export function chain({ x, y, hdg }, curves) {
  let s = 0;
  return curves
    .map(([length, curvature]) => {
      const isLine = Math.abs(curvature) < 1e-9;
      const text = geometry({ s, x, y, hdg, length, shape: isLine ? '<line/>' : `<arc curvature="${curvature}"/>` });
      const turn = length * curvature;
      const chord = isLine ? length : (2 * Math.sin(turn / 2)) / curvature;
      x += chord * Math.cos(hdg + turn / 2);
      y += chord * Math.sin(hdg + turn / 2);
      hdg += turn;
      s += length;
      return text;
    })
    .join('');
}

/**
 * A one-way loop of four roads "r0" to "r3", whose junctions "j0" to "j3" each have a way on ("on0"), a way in ("in0")
 * and a way out ("out0"). Each road is a straight of this length, and each way on a quarter circle.
 */
export function loop({ radius, straight, more = '' }) {
  const lanes = section({ left: [], right: [linkedLane(-1, -1, -1)] });
  const parts = [];
  for (let i = 0; i < 4; i++) {
    const hdg = (i * Math.PI) / 2;
    const at = (x, y) => ({ x: x * Math.cos(hdg) - y * Math.sin(hdg), y: x * Math.sin(hdg) + y * Math.cos(hdg) });
    const [edge, half, next] = [radius + straight / 2, straight / 2, `r${(i + 1) % 4}`];
    const link = (...ends) => `<link>${ends.join('')}</link>`;
    const inside = (id, start, length, shape, ...ends) =>
      road({ id: id + i, junction: `j${i}`, ...start, length, shape, lanes, inner: link(...ends) });
    const connection = `<connection id="0" incomingRoad="r${i}" connectingRoad="on${i}" contactPoint="start"><laneLink from="-1" to="-1"/></connection>`;
    parts.push(
      road({
        id: `r${i}`,
        ...at(-half, -edge),
        hdg,
        length: straight,
        lanes,
        inner: link(toJunction('predecessor', `j${(i + 3) % 4}`), toJunction('successor', `j${i}`)),
      }),
      inside(
        'on',
        { ...at(half, -edge), hdg },
        (radius * Math.PI) / 2,
        `<arc curvature="${1 / radius}"/>`,
        toRoad('predecessor', `r${i}`, 'end'),
        toRoad('successor', next, 'start'),
      ),
      inside('out', { ...at(half, -edge), hdg }, 8, '<line/>', toRoad('predecessor', `r${i}`, 'end')),
      inside(
        'in',
        { ...at(edge, -half - 8), hdg: hdg + Math.PI / 2 },
        8,
        '<line/>',
        toRoad('successor', next, 'start'),
      ),
      `<junction id="j${i}">${connection}</junction>`,
    );
  }
  return document(...parts, more);
}
