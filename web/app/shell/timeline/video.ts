// Records the viewer's canvas as a video, at the pace of the clock.
import type { LanewayViewer } from 'laneway/element';
import { t } from './chinese.ts';

/** The first of these that the browser can write is taken. MP4 with H.264 plays in the most programs. */
const TYPES = ['video/mp4;codecs=avc1', 'video/webm;codecs=vp9', 'video/webm', 'video/mp4'];
const FRAMES_PER_SECOND = 30;
const BITS_PER_SECOND = 8_000_000;

/** Records until the signal is aborted. Rejects with a message for the user. */
export async function recordVideo(viewer: LanewayViewer, stop: AbortSignal): Promise<{ blob: Blob; ending: string }> {
  const canvas = viewer.shadowRoot?.querySelector('canvas');
  const mimeType = TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  const unable = t('This browser cannot record a video of the map. Use a screen recorder, or another browser.');
  if (!canvas?.captureStream || !mimeType) throw new Error(unable);
  const stream = canvas.captureStream(FRAMES_PER_SECOND);
  const { quality } = viewer;
  const parts: Blob[] = [];
  viewer.quality = 'high'; // The canvas must keep its size, which it would otherwise lower under load.
  try {
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_PER_SECOND });
    await new Promise((resolve, reject): void => {
      recorder.addEventListener('dataavailable', ({ data }): void => void parts.push(data));
      recorder.addEventListener('stop', resolve);
      recorder.addEventListener('error', (): void => reject(new Error(unable)));
      stop.addEventListener('abort', (): void => recorder.stop());
      recorder.start();
    });
  } finally {
    viewer.quality = quality;
    for (const track of stream.getTracks()) track.stop();
  }
  const [type] = mimeType.split(';');
  const blob = new Blob(parts, { type });
  if (!blob.size) throw new Error(t('The video is empty. Let it play for longer, with the page in sight.'));
  return { blob, ending: type.replace('video/', '') };
}
