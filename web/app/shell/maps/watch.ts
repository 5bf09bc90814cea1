// For `laneway view`, this opens the file that the command serves, and reloads it whenever it is saved.
import type { LanewayViewer } from 'laneway/element';
import type { Card } from '../card.ts';
import type { Changes } from '../changes.ts';
import { create } from '../dom.ts';
import { row, textButton } from '../kit/fields.ts';
import { t } from '../language.ts';
import type { WorkKeeper } from '../works/keeper.ts';
import type { WorkRecord } from '../works/record.ts';
import type { Opener } from './opener.ts';
import { haveSameBytes } from './same-bytes.ts';
import type { OpenOptions, Origin, ShownMap } from './shown-map.ts';

type Change = { name: string; version: number };
type WatchParts = { viewer: LanewayViewer; shown: ShownMap; opener: Opener; card: Card; changes: Changes };

function askBeforeOpening(card: Card, open: () => void): void {
  const question = t(
    'The file on disk differs from your edited map. If you open it, your edits stay under Recent work.',
  );
  const answers = row(
    textButton(t('Keep my edits'), (): void => card.close(), 'primary'),
    textButton(t('Open the file'), open),
  );
  const body = create('div', create('p', question), answers);
  card.show({ label: () => t('The file on disk') }, () => ({ body, close(): void {} }));
}

/** Resolves once the map of a record is shown, or has failed. */
function showKept({ viewer }: WatchParts, keeper: WorkKeeper, record: WorkRecord): Promise<unknown> {
  return new Promise((resolve, reject): void => {
    for (const name of ['load', 'error']) viewer.addEventListener(name, resolve, { once: true });
    keeper.open(record).catch(reject);
  });
}

/** The work of `record` is restored over the first version that is shown. If it has an edited map, that is shown instead. */
export async function followWatchedFile(parts: WatchParts, keeper?: WorkKeeper, record?: WorkRecord): Promise<void> {
  const { viewer, shown, opener, card, changes } = parts;
  const hasEdits = keeper && record?.origin.isEdited;
  if (hasEdits) await showKept(parts, keeper, record).catch((error: unknown) => card.showError(record.title, error));
  const state = record && !hasEdits ? keeper?.adopt(record) : undefined;
  let options: OpenOptions = { state, onShown: (): void => void (options = {}) };
  let latest: number | undefined;
  // Every version opens with this one origin, which makes it a reload. The origin has no address, so that a shared link
  // holds the map itself and not an address on this machine.
  let origin: Origin | undefined = shown.origin;
  const openAfresh = (file: File): Promise<void> =>
    opener.openFile(file, (origin = { name: file.name, isSupplied: true }), options);

  const open = async ({ name, version }: Change): Promise<void> => {
    if (version === latest) return;
    latest = version;
    const response = await fetch('./watched/map');
    const file = new File([await response.blob()], name);
    const isShown = !!viewer.source && !!shown.origin?.isEdited && (await haveSameBytes(file, viewer.source));
    if (!response.ok || version !== latest) return;
    if (origin && isShown && origin === shown.origin && !shown.isShowingEdit) {
      // The user has saved their edits over the file, which is followed again from here on.
      Object.assign(origin, { isEdited: undefined, isUnsaved: undefined, isSupplied: true });
      changes.note();
    } else if (shown.origin?.isEdited || shown.isShowingEdit) askBeforeOpening(card, (): void => void openAfresh(file));
    else if (origin?.name !== name || origin.isEdited) await openAfresh(file);
    else await opener.openFile(file, origin, options);
  };
  new EventSource('./watched/changes').addEventListener('message', ({ data }: MessageEvent<string>): void => {
    // After a failure, the next message tries again.
    open(JSON.parse(data) as Change).catch((): void => (latest = undefined));
  });
}
