// The order of the layers, from the bottom up. `npm run lint` holds the code to it.
// A folder may use the folders on the lines before its own, but not the others on its line.

/** These are the folders of xodr/src. The public headers lie below them all. */
export const C_LAYERS = [
  ['base'],
  ['geom'],
  ['xml'],
  ['model'],
  ['catalog'],
  ['parse'],
  ['compile'],
  ['query'],
  ['route', 'mesh'],
  ['rules', 'export'],
  ['guide', 'terrain', 'load'],
  ['sketch', 'document', 'traffic'],
  ['sim', 'edit', 'check', 'compare'],
  ['scenario'],
];

/** These are the folders of web. The app stands apart: it imports the package by its name, as any user would. */
export const WEB_LAYERS = [
  ['core'],
  ['text', 'xml', 'signs'],
  ['geo', 'geometry', 'document'],
  ['surfaces', 'supports'],
  ['export', 'nav'],
  ['sim', 'terrain'],
  ['scenario', 'recording'],
  ['three'],
  ['brand'],
  ['element', 'maplibre'],
  ['cli'],
];

/**
 * Gives the folders that one may use, which include itself. Gives undefined if it has no place in the order.
 * @param {string[][]} layers
 * @param {string} folder
 * @returns {string[] | undefined}
 */
export function usableFrom(layers, folder) {
  const level = layers.findIndex((folders) => folders.includes(folder));
  return level < 0 ? undefined : [...layers.slice(0, level).flat(), folder];
}
