// Small maps with signs on them.
import { document, open, road } from './maps.mjs';

const attributesOf = (values) =>
  Object.entries(values)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}="${value}"`))
    .join(' ');

let lastId = 0;

/** A sign beside the right lanes. `inner` is its content, and all other members are attributes. */
export const signal = ({ inner = '', ...given }) =>
  `<signal ${attributesOf({ id: `auto${++lastId}`, s: 20, t: -5, zOffset: 2, orientation: '+', dynamic: 'no', country: 'DE', ...given })}>${inner}</signal>`;

export const limit = (value, more) => signal({ type: 274, value, unit: 'km/h', ...more });
export const signals = (...all) => `<signals>${all.join('')}</signals>`;
export const roadType = (kmh, type = 'rural') => `<type s="0" type="${type}"><speed max="${kmh}" unit="km/h"/></type>`;

/** Opens one road of 100 km/h with these signals. */
export const withSignals = (all, roadOptions, loadOptions) =>
  open(document(road({ ...roadOptions, inner: roadType(100) + signals(...all) })), loadOptions);

export const toKmh = (speed) => (speed === null ? null : Math.round(speed * 36) / 10);
export const kmhAt = (map, lane, s, { road: id = '1', ...options } = {}) =>
  toKmh(map.laneProperties({ road: id, lane, s }, options).speedLimit);
export const codesOf = (map) => map.diagnostics.map(({ code }) => code);
