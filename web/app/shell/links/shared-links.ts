// Makes the links that the user asks for in the share panel.
import type { ShownMap } from '../maps/shown-map.ts';
import { writeLink } from './format.ts';
import type { LinkMaker } from './link-maker.ts';
import { pack } from './packing.ts';

/** Gives the link with everything, or undefined if there can be none. From then on the address bar may hold all that too. */
export async function sharedLink(links: LinkMaker, { origin }: ShownMap): Promise<string | undefined> {
  const state = links.collectState();
  const text = await links.write(state);
  if (origin && text) Object.assign(origin, { isInLink: true, sharedFields: Object.keys(state) });
  return text;
}

/** Gives the link for an exported page, which holds the map itself, however large that is. */
export async function wholeLink(links: LinkMaker, { name }: ShownMap, source: Blob | null): Promise<string> {
  if (!source) return '';
  const state = { ...links.collectState(), name };
  return (await writeLink(state, { packedMap: (await pack(source)) ?? '' }, Infinity)) ?? '';
}
