// The files that a scenario is read from.
import type { MapSource } from 'laneway';
import type { Scenario } from 'laneway/scenario';

/** These are files by their paths. */
export type Files = Record<string, MapSource>;

const NO_ROADS = '<OpenDRIVE><header revMajor="1" revMinor="8"/></OpenDRIVE>';
/** An XML declaration ends within this many bytes. */
const DECLARATION_BYTES = 200;

export const nameOf = (path: string): string => path.replace(/.*[\\/]/, '');
export const stemOf = (path: string): string => nameOf(path).replace(/\.xosc$/i, '');
/** Spaces let a long name wrap. */
export const titleOf = (path: string): string => stemOf(path).replaceAll('_', ' ');
export const isScenarioFile = (path: string): boolean => /\.xosc$/i.test(path);
export const isMapFile = (path: string): boolean => /\.xodr(z|\.gz)?$/i.test(path);

/** Gives the files that a scenario could read. One from a chosen folder is named by its path there. */
export function filesOf(given: File[]): Files {
  const usable = given.filter(
    ({ name }) => (isScenarioFile(name) || isMapFile(name)) && !nameOf(name).startsWith('._'),
  );
  return Object.fromEntries(usable.map((file) => [file.webkitRelativePath || file.name, file]));
}

/** A newer file takes the place of every older one of its name, in whichever folder. */
export function joined(older: Files, newer: Files): Files {
  const names = new Set(Object.keys(newer).map(nameOf));
  return { ...Object.fromEntries(Object.entries(older).filter(([path]) => !names.has(nameOf(path)))), ...newer };
}

export function mapFileOf({ mapPath, files }: Scenario): Blob {
  return new Blob([mapPath === null ? NO_ROADS : (files[mapPath] as Uint8Array<ArrayBuffer>)]);
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xfe || bytes[0] === 0) return 'utf-16be';
  if (bytes[0] === 0xff || bytes[1] === 0) return 'utf-16le';
  const start = String.fromCodePoint(...bytes.subarray(0, DECLARATION_BYTES));
  return /^<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w-]+)/i.exec(start)?.[1] ?? 'utf-8';
}

const texts = new WeakMap<Uint8Array, string>();

/** Decodes a file that the engine has read already. */
export function textOf(bytes: Uint8Array): string {
  const text = texts.get(bytes) ?? new TextDecoder(encodingOf(bytes)).decode(bytes);
  texts.set(bytes, text);
  return text;
}
