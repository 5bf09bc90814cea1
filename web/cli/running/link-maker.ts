// Makes the links that replay runs in the app, and says how they are opened.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { type Flags, UsageError } from '../command.ts';
import { MAX_OPENED_CHARACTERS, type Members, pack, writeLink } from './link-format.ts';

/** A map has a `file` unless it came in a link or a page. */
export type MapSource = { name: string; bytes: Uint8Array; file?: string };

/** The app has its sample town at this address, and `laneway view` has its map at that one. */
export const SAMPLE_ADDRESS = 'sample-town.xodr';
export const VIEWED_ADDRESS = 'watched/map';
/** Links lead to `laneway view` on this port, unless the app has an address. */
const VIEW_PORT = 8642;
const VIEW_APP = `http://127.0.0.1:${VIEW_PORT}/`;
/** The app makes no longer link, since mail and chat programs seldom take one. */
const MAX_SHARED_CHARACTERS = 60_000;
/** Gzip shrinks no data by more than this factor, so a map that is far too large need not be packed. */
const MAX_SHRINKING = 1032;
/** The states of one report's runs differ in length by less than this. */
const SPARE_CHARACTERS = 100;

/** Every built script lies in dist/lib. */
export const sampleTown = (): Buffer => readFileSync(new URL(`../app/${SAMPLE_ADDRESS}`, import.meta.url));

const forShell = (path: string): string => (/^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`);

export function appOf(flags: Flags): string | undefined {
  const app = flags.text('app');
  if (app !== undefined && !(/^https?:\/\//i.test(app) && URL.canParse(app)))
    throw new UsageError(`--app must be an address that starts with http:// or https://, not "${app}".`);
  return app && new URL(app).href.split('#')[0];
}

/** Gives the link's field for the map, or undefined if the map has no address and needs more than `room` characters. */
function mapFieldOf({ bytes }: Partial<MapSource>, flags: Flags, room: number): string | undefined {
  if (!bytes) return '';
  const named = flags.text('map-url') ?? (sampleTown().equals(bytes) ? SAMPLE_ADDRESS : undefined);
  if (named) return `map=${encodeURIComponent(named)}`;
  const packed = bytes.length <= MAX_SHRINKING * room ? pack(bytes) : undefined;
  return packed && packed.length <= room ? `file=${packed}` : undefined;
}

export class LinkMaker {
  /** These lines say how the links are opened. */
  readonly notes: string[] = [];
  readonly #app: string;
  readonly #mapField: string;
  readonly #common: Members;

  /** `example` is what one of the links will hold, and tells how much room is left for the map. A scenario's map may have no bytes. */
  constructor(map: Partial<MapSource> & { name: string }, flags: Flags, layer: string, example: Members) {
    this.#common = { version: 1, name: basename(map.name), view: 'chase', hud: true, laneLayer: layer };
    // A map that came in a link or a page has no file that `laneway view` could serve.
    const most = map.file ? MAX_SHARED_CHARACTERS : MAX_OPENED_CHARACTERS;
    const room = most - writeLink('', { ...this.#common, ...example }).length - SPARE_CHARACTERS;
    const app = appOf(flags);
    const mapField = mapFieldOf(map, flags, room);
    this.#mapField = mapField ?? `map=${encodeURIComponent(VIEWED_ADDRESS)}`;
    this.#app = (mapField === undefined ? undefined : app) ?? VIEW_APP;
    const view = `laneway view ${map.file ? forShell(map.file) : 'MAP'} --port ${VIEW_PORT}`;
    if (mapField === undefined)
      this.notes.push(
        `The map is too large for a link, so the links open only while this runs: ${view}`,
        'With --map-url and --app they open anywhere.',
      );
    else if (!app) this.notes.push(`The links open while this runs: ${view}`, 'With --app they open anywhere.');
    if (flags.has('signs')) this.notes.push('A link cannot hold the catalogue of --signs, so its replay may differ.');
  }

  /** `fields` are added to the link's state. */
  linkTo(fields: Members): string {
    return `${this.#app}#${writeLink(this.#mapField, { ...this.#common, ...fields })}`;
  }
}
