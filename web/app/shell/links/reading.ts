// Reads a link that has a version, or that names a scenario. Most visits begin without one, so this is fetched on demand.
import { t } from '../language.ts';
import { type Link, type LinkLimits, MIB, plainAddress, type SharedState, VERSION } from './format.ts';
import { unpack } from './unpacking.ts';

/** A link that is larger than this, once inflated, is refused. */
const LINK_LIMITS: LinkLimits = { characters: 2_000_000, stateBytes: 16 * MIB, mapBytes: 64 * MIB };

const SCENARIO_FIELD = /(^|&)scenario=/;

/** A scenario's address may also be typed where a map's is. */
function linkTo(address: string | undefined, isScenario: boolean): Link {
  return isScenario || /^[^?#]*\.xosc([?#]|$)/i.test(address ?? '') ? { scenario: address } : { map: address };
}

/** Rejects with a message for the user. `makesMap` says whether a state needs no map beside it. */
export async function readLink(
  text: string,
  makesMap: (state: SharedState) => boolean,
  limits: LinkLimits = LINK_LIMITS,
): Promise<Link> {
  if (!text.startsWith('v=')) {
    const map = plainAddress(text);
    return linkTo(map ?? plainAddress(text.replace(SCENARIO_FIELD, '$1map=')), !map);
  }
  const tooLarge = new Error(t('The link is too large to open. Ask for the HTML file instead.'));
  if (text.length > limits.characters) throw tooLarge;
  const fields = new Map(text.split('&').map((field) => field.split('=', 2) as [string, string]));
  const version = Number(fields.get('v'));
  if (version > VERSION) throw new Error(t('The link was made by a newer Laneway, as version {}.', version));
  const inflated = async (name: string, most: number): Promise<Blob> => {
    const blob = await unpack(fields.get(name) ?? '', most);
    if (!blob) throw tooLarge;
    return blob;
  };
  try {
    const state = JSON.parse(await (await inflated('state', limits.stateBytes)).text()) as SharedState;
    const address = fields.get('scenario') ?? fields.get('map');
    if (version !== VERSION || typeof state.version !== 'number') throw new Error('no version');
    if (makesMap(state) && !fields.has('file')) return { state };
    if (address) return { state, ...linkTo(decodeURIComponent(address), fields.has('scenario')) };
    return { state, map: await inflated('file', limits.mapBytes) };
  } catch (cause) {
    if (cause === tooLarge) throw cause;
    const message = t('The link is damaged, and was probably cut short when it was copied. Ask for it again.');
    // Optional: only the console shows a cause.
    throw new Error(message, { cause });
  }
}
