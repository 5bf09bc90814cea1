// Says what the user would lose if the map that is shown were put aside.
import type { Origin } from '../../shell/maps/shown-map.ts';
import { WorkStore } from '../../shell/works/store.ts';

const SAMPLE = 'sample-town.xodr';
let store: Promise<WorkStore> | undefined;

/** Whether another tool has a result on the map, or is at work beside it. */
export const hasResults = (): boolean => !!document.querySelector('nav .has-result, body.has-side');

export const isUntouchedSample = ({ address }: Origin): boolean => address === SAMPLE && !hasResults();

/** Whether the browser's storage holds the map's entry of recent work. */
export async function isKept({ workId }: Origin): Promise<boolean> {
  return !!workId && !!(await (await (store ??= WorkStore.open(true))).get(workId));
}
