// For `laneway view`: opens the file that the command serves, and again whenever it is saved.
import type { LanewayViewer } from 'laneway/element';
import type { Opener } from './opening.ts';

export function followWatchedFile(viewer: LanewayViewer, opener: Opener): void {
  let latest: number | undefined;
  // The file is opened like a dropped one, so that a shared link holds the map and not an address on this machine.
  const open = async ({ name, version }: { name: string; version: number }): Promise<void> => {
    if (version === latest) return;
    latest = version;
    const response = await fetch('./watched/map');
    const bytes = await response.blob();
    if (!response.ok || version !== latest) return;
    const camera = viewer.getCamera();
    await opener.openFile(new File([bytes], name));
    if (camera) viewer.setCamera(camera);
  };
  new EventSource('./watched/changes').addEventListener('message', ({ data }: MessageEvent<string>): void => {
    // After a failure, the next message tries again.
    open(JSON.parse(data) as Parameters<typeof open>[0]).catch((): void => (latest = undefined));
  });
}
