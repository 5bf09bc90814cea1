// Reads and writes the text after the # of the app's links. docs/sharing.md gives the format.
import { gunzipSync, gzipSync } from 'node:zlib';
import { LanewayError } from '../../core/errors.ts';
import { textOf } from '../../text/text-file.ts';

export type Members = Record<string, unknown>;
/** `map` is an address, or the map itself. A sketch has neither. `scenario` is an address, in place of a map. */
export type Link = { map?: string | Uint8Array; scenario?: string; state: Members };
type Limits = { stateBytes: number; mapBytes: number };

const VERSION = 1;
const MIB = 1 << 20;
/** These are the app's limits. */
export const MAX_OPENED_CHARACTERS = 2_000_000;
const LINK_LIMITS: Limits = { stateBytes: 16 * MIB, mapBytes: 64 * MIB };
const PAGE_LIMITS: Limits = { stateBytes: 256 * MIB, mapBytes: 512 * MIB };
/** This many bytes of a file tell whether it is a link or a page. */
const HEAD_BYTES = 4096;
/** A link may be given whole, in quotes or angle brackets, or from its # on. */
const LINK_START = /^\s*["'<]?([^\s<>#]*#)?(v=\d+&|map=|scenario=)/;
const PAGE_START = /^\s*<(!doctype html|html|script)/i;
const LINK_IN_PAGE = /<script type="text\/plain" id="laneway-link">([^<]+)</;

export const invalidLink = (message: string): LanewayError => new LanewayError('invalid-link', message);
const tooLarge = (): LanewayError => invalidLink('The link is too large to open.');

/** Gives the members of a stored value, and none if it is no object. */
export const membersOf = (stored: unknown): Members =>
  typeof stored === 'object' && stored ? (stored as Members) : {};

export const pack = (data: Uint8Array | string): string => gzipSync(data).toString('base64url');

/** `mapField` is `map=ADDRESS` or `file=PACKED`, and empty for a scenario without a map. */
export const writeLink = (mapField: string, state: Members): string =>
  `v=${VERSION}&${mapField && `${mapField}&`}state=${pack(JSON.stringify(state))}`;

function readFields(text: string, { stateBytes, mapBytes }: Limits): Link {
  const fields = new Map(text.split('&').map((field) => field.split('=', 2) as [string, string]));
  const scenario = new URLSearchParams(`scenario=${fields.get('scenario') ?? ''}`).get('scenario') || undefined;
  if (!fields.has('v')) return { state: {}, scenario };
  const version = Number(fields.get('v'));
  if (version > VERSION) throw invalidLink(`The link was made by a newer Laneway, as version ${version}.`);
  const unpacked = (name: string, maxOutputLength: number): Buffer =>
    gunzipSync(Buffer.from(fields.get(name) ?? '', 'base64url'), { maxOutputLength });
  try {
    const state = membersOf(JSON.parse(unpacked('state', stateBytes).toString()));
    if (scenario) return { state, scenario };
    const address = fields.get('map');
    if (address) return { state, map: decodeURIComponent(address) };
    return { state, map: fields.has('file') ? unpacked('file', mapBytes) : undefined };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    throw invalidLink('The link is damaged, and was probably cut short when it was copied. Ask for it again.');
  }
}

export const isLink = (text: string): boolean => LINK_START.test(text);

/** Mail programs break long lines, so all white space is dropped. */
export function readLink(text: string): Link {
  const fields = text.slice(text.indexOf('#') + 1).replaceAll(/[\s"<>]|^'|'\s*$/g, '');
  if (fields.length > MAX_OPENED_CHARACTERS) throw tooLarge();
  return readFields(fields, LINK_LIMITS);
}

/** Gives the link in a text file or an exported page, and undefined for any other file. */
export function linkInFile(bytes: Uint8Array): Link | undefined {
  const head = textOf(bytes.subarray(0, HEAD_BYTES));
  if (isLink(head)) return readLink(textOf(bytes));
  const fields = PAGE_START.test(head) && LINK_IN_PAGE.exec(textOf(bytes))?.[1];
  return fields ? readFields(fields, PAGE_LIMITS) : undefined;
}
