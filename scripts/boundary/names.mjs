// Gives C's names the spelling that they have in TypeScript.

/** @type {(name: string) => string} */
const withoutPrefix = (name) => name.replace(/^(xodr|boundary)_/i, '');

/**
 * `xodr_find_route` becomes `findRoute`.
 * @type {(name: string) => string}
 */
export const camelCase = (name) =>
  withoutPrefix(name)
    .toLowerCase()
    .replaceAll(/_(.)/g, (_, letter) => letter.toUpperCase());

/**
 * `xodr_route_step` becomes `RouteStep`.
 * @type {(name: string) => string}
 */
export const pascalCase = (name) => camelCase(name).replace(/./, (letter) => letter.toUpperCase());

/**
 * `xodr_route_step` becomes `ROUTE_STEP`.
 * @type {(name: string) => string}
 */
export const upperCase = (name) => withoutPrefix(name).toUpperCase();

/**
 * Drops the words that all of an enum's values start with, so that `XODR_VEHICLE_PASSENGER_CAR` becomes `passengerCar`.
 * @param {string[]} values
 * @returns {string[]}
 */
export function valueNames(values) {
  const words = values.map((value) => value.split('_'));
  let shared = 0;
  while (words.every((own) => shared + 1 < own.length && own[shared] === words[0][shared])) shared++;
  return words.map((own) => camelCase(own.slice(shared).join('_')));
}
