// For `laneway view`, this opens the file that the command serves, and reloads it whenever it is saved.
import type { SharedState } from '../links/format.ts';
import type { Opener } from './opener.ts';
import type { OpenOptions, Origin } from './shown-map.ts';

type Change = { name: string; version: number };

/** `state` is restored over the first version that is shown. */
export function followWatchedFile(opener: Opener, state?: SharedState): void {
  let options: OpenOptions = { state, onShown: (): void => void (options = {}) };
  let latest: number | undefined;
  // Every version opens with this one origin, which makes it a reload. The origin has no address, so that a shared link
  // holds the map itself and not an address on this machine.
  let origin: Origin | undefined;
  const open = async ({ name, version }: Change): Promise<void> => {
    if (version === latest) return;
    latest = version;
    const response = await fetch('./watched/map');
    const bytes = await response.blob();
    if (!response.ok || version !== latest) return;
    if (origin?.name !== name) origin = { name, isSupplied: true };
    await opener.openFile(new File([bytes], name), origin, options);
  };
  new EventSource('./watched/changes').addEventListener('message', ({ data }: MessageEvent<string>): void => {
    // After a failure, the next message tries again.
    open(JSON.parse(data) as Change).catch((): void => (latest = undefined));
  });
}
