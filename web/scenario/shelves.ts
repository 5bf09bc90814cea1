// Where a scenario's other files come from. A scenario is untrusted, so each shelf has only what its user has allowed.
import { LanewayError } from '../core/errors.ts';
import type { MapSource } from '../core/index.ts';
import { throwIfAborted } from '../core/portable.ts';
import { openSource } from '../core/source.ts';
import { nodeFiles } from '../core/wasm-module.ts';
import { readAll } from '../document/reading.ts';
import { MAX_SCENARIO_BYTES } from './boundary.generated.ts';
import { folderOf, isAddress, isMapFile, isScenarioFile, nameOf, pathOf, tidyPath } from './paths.ts';

export type Bytes = Uint8Array<ArrayBuffer>;
export type Found = { path: string; bytes: Bytes };

export interface Shelf {
  /** Gives the file that a path means, or undefined if there is none that may be read. */
  find(path: string): Promise<Found | undefined>;
  /** Gives the paths of the OpenSCENARIO files that may be catalogs of these folders. */
  list(folders: readonly string[]): Promise<string[]>;
  /** Says where a path has been sought. */
  placeOf(path: string): string;
}

const MAX_MAP_BYTES = 512 << 20;
/** At most this many files of the catalogs' folders are looked at. */
const MAX_LISTED = 1000;

export async function bytesOf(source: MapSource, path: string, signal?: AbortSignal): Promise<Bytes> {
  // A string is text already, whatever encoding it once declared.
  const given =
    typeof source === 'string' ? source.replace(/^(\s*<\?xml[^>]*?encoding\s*=\s*["'])[^"']*/, '$1UTF-8') : source;
  const most = isScenarioFile(path) ? MAX_SCENARIO_BYTES : MAX_MAP_BYTES;
  try {
    return await readAll((await openSource(given, signal)).chunks, most);
  } catch (cause) {
    if (!(cause instanceof LanewayError) || cause.code !== 'limit-bytes') throw cause;
    throw new LanewayError('limit-scenario', `${path} is larger than ${most} bytes.`, { cause });
  }
}

/** Counts the names that two paths share at their ends. */
function sharedEnding(a: string, b: string): number {
  const first = a.toLowerCase().split('/').reverse();
  const second = b.toLowerCase().split('/').reverse();
  const count = first.findIndex((part, i) => part !== second[i]);
  return count < 0 ? first.length : count;
}

/** People drop files without their folders, so a file that is not at its path is taken from where its path ends alike. */
export function givenShelf(files: Readonly<Record<string, MapSource>>, signal?: AbortSignal): Shelf {
  const sources = new Map(
    Object.entries(files).map(([path, source]) => [isAddress(path) ? path : tidyPath(path), source]),
  );
  const paths = [...sources.keys()].sort();
  const read = new Map<string, Promise<Bytes>>();

  const locate = (wanted: string): string | undefined => {
    if (sources.has(wanted)) return wanted;
    const most = paths.reduce((best, path) => Math.max(best, sharedEnding(path, wanted)), 1);
    const alike = paths.filter((path) => sharedEnding(path, wanted) === most);
    if (alike.length < 2) return alike[0];
    throw new LanewayError('ambiguous-file', `${wanted} could be any of these files: ${alike.slice(0, 5).join(', ')}`);
  };

  return {
    async find(wanted): Promise<Found | undefined> {
      const path = locate(wanted);
      if (path === undefined) return undefined;
      // A stream can be read only once.
      const bytes = read.get(path) ?? bytesOf(sources.get(path) as MapSource, path, signal);
      read.set(path, bytes);
      return { path, bytes: await bytes };
    },
    list(folders): Promise<string[]> {
      const all = paths.filter(isScenarioFile);
      const inside = all.filter((path) => folders.includes(folderOf(path)));
      return Promise.resolve([...new Set([...inside, ...all])].slice(0, MAX_LISTED));
    },
    placeOf: (path) => path,
  };
}

/** Reads maps and OpenSCENARIO files on the origin of `base`, and nothing else. A server cannot list a folder. */
export function originShelf(base: URL, signal?: AbortSignal): Shelf {
  const disk = base.protocol === 'file:' ? nodeFiles()?.promises : undefined;

  const urlOf = (path: string): URL | undefined => {
    try {
      const url = new URL(isAddress(path) ? path : path.split('/').map(encodeURIComponent).join('/'), base);
      return url.protocol === base.protocol && url.host === base.host && /^(https?|file):$/.test(url.protocol)
        ? url
        : undefined;
    } catch {
      return undefined; // The path is no address at all.
    }
  };

  const open = async (url: URL): Promise<MapSource | undefined> => {
    // A pipe or a device would never end.
    if (disk) return (await disk.stat(url).catch((): undefined => undefined))?.isFile() ? url : undefined;
    // A redirect could lead to another origin.
    const response = await fetch(url, { signal, redirect: 'error' }).catch((): undefined => undefined);
    throwIfAborted(signal);
    // Many servers answer any unknown path with their front page.
    if (response?.ok && !response.headers.get('content-type')?.startsWith('text/html')) return response;
    await response?.body?.cancel();
    return undefined;
  };

  return {
    async find(wanted): Promise<Found | undefined> {
      for (const path of new Set([wanted, nameOf(wanted)])) {
        const url = urlOf(path);
        // The address decides the type, since a path may hide another file behind an ending such as "#.xodr".
        const source = url && (isMapFile(url.pathname) || isScenarioFile(url.pathname)) && (await open(url));
        if (source) return { path, bytes: await bytesOf(source, path, signal) };
      }
      return undefined;
    },
    async list(folders): Promise<string[]> {
      const paths: string[] = [];
      for (const folder of folders) {
        const url = urlOf(`${folder || '.'}/`);
        const names = (url && (await disk?.readdir(url).catch((): undefined => undefined))) ?? [];
        paths.push(
          ...names
            .filter(isScenarioFile)
            .sort()
            .slice(0, MAX_LISTED)
            .map((name) => (folder ? `${folder}/${name}` : name)),
        );
      }
      return paths.slice(0, MAX_LISTED);
    },
    placeOf: (path): string => {
      const url = urlOf(path);
      return url ? (disk ? pathOf(url) : url.href) : `${path} (which is not on the scenario's origin)`;
    },
  };
}
