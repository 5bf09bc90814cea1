// Reads the address of a tile server, such as https://example.org/{z}/{x}/{y}.png.
import { t } from './chinese.ts';
import type { Tile } from './source.ts';

const MAX_LENGTH = 2000;
const PLACEHOLDER = /\{([^{}]*)\}/g;
/** These are other names that map programs give to the same numbers. */
const SYNONYMS = new Map(Object.entries({ zoom: 'z', tilematrix: 'z', tilecol: 'x', tilerow: 'y', ratio: 'r' }));

export type Template = { host: string; addressOf(tile: Tile): string };

function plainName(name: string): string {
  return SYNONYMS.get(name.toLowerCase()) ?? name.toLowerCase();
}

function valuesOf({ level, x, y }: Tile): Map<string, number | string> {
  const count = 2 ** level;
  // `s` chooses one of several servers, and `r` asks for denser tiles.
  return new Map(Object.entries({ z: level, x: (x + count) % count, y, '-y': count - 1 - y, s: 'a', r: '' }));
}

function urlOf(address: string): URL {
  try {
    const url = new URL(address);
    if (/^https?:$/.test(url.protocol)) return url;
  } catch {
    // The message below says it.
  }
  throw new Error(t('The address must be a whole one, which starts with https:// or http://.'));
}

/** Throws a message for the user. All of a template's tiles come from its one `host`. */
export function readTemplate(typed: string): Template {
  if (typed.length > MAX_LENGTH) throw new Error(t('The address may have at most {} characters.', MAX_LENGTH));
  // A browser's address bar escapes the braces, and some programs put a dollar before them.
  const text = typed.trim().replaceAll(/%7B/gi, '{').replaceAll(/%7D/gi, '}').replaceAll('${', '{');
  const first = { level: 1, x: 0, y: 0 };
  const addressOf = (tile: Tile): string =>
    text.replaceAll(PLACEHOLDER, (_, name: string) => String(valuesOf(tile).get(plainName(name))));
  const written = Array.from(text.matchAll(PLACEHOLDER), ([, name]) => name);
  const unknown = written.find((name) => !valuesOf(first).has(plainName(name)));
  if (unknown !== undefined) throw new Error(t('The address has {}, which Laneway cannot fill in.', `{${unknown}}`));
  const { host, username, password, protocol } = urlOf(addressOf(first));
  const names = new Set(written.map((name) => plainName(name).replace('-y', 'y')));
  if (!['z', 'x', 'y'].every((name) => names.has(name)))
    throw new Error(t('The address needs {z}, {x} and {y} in place of the numbers of a tile.'));
  if (urlOf(addressOf({ level: 2, x: 1, y: 1 })).host !== host)
    throw new Error(t('The name of the host must be the same for all tiles.'));
  if (username || password) throw new Error(t('The address must not hold a user name or a password.'));
  const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])(:|$)/.test(host);
  if (protocol === 'http:' && location.protocol === 'https:' && !isLocal)
    throw new Error(t('This page came over https, so the browser refuses tiles over http.'));
  return { host, addressOf };
}
