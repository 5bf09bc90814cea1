// TypeDoc's settings. The entry points are those that package.json exports, read from their sources.
import { readFileSync } from 'node:fs';

/** @type {{ exports: Record<string, { types?: string }> }} */
const { exports } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

export default {
  name: 'Laneway',
  entryPoints: Object.values(exports).flatMap(
    ({ types }) => types?.replace(/^\.\/dist\/types(.*)\.d\.ts$/, '../../web$1.ts') ?? [],
  ),
  tsconfig: '../../tsconfig.types.json',
  plugin: ['./module-names.mjs'],
  readme: 'front-page.md',
  navigationLinks: { 'C library': '/reference/c/', Examples: '/examples/', Viewer: '/' },
  // TypeScript 7 checks the types when the package is built.
  skipErrorChecking: true,
  // This hides the hundreds of members that the element inherits from HTMLElement.
  excludeExternals: true,
  excludeInternal: true,
  disableSources: true,
  // The sources put related members together, in the order in which one uses them.
  sort: ['kind', 'source-order'],
  kindSortOrder: ['Function', 'Class', 'Interface', 'Variable', 'TypeAlias'],
  sortEntryPoints: false,
  navigation: { includeFolders: false },
  // A few public types are built from helper types that are deliberately not exported.
  validation: { notExported: false },
  treatWarningsAsErrors: true,
  hideGenerator: true,
  logLevel: 'Warn',
};
