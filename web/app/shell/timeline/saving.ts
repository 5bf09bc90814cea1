// The menu that saves a run as CSV, as an OSI trace or as a video, and the line that tells how that goes.
import { withAttributes } from '../dom.ts';
import { download } from '../download.ts';
import { messageOf } from '../errors.ts';
import { statusLine, textButton } from '../kit/fields.ts';
import type { Shell } from '../tool.ts';
import { t } from './chinese.ts';
import { iconButton, part, showText } from './controls.ts';
import type { Run, TimelineState, Transport } from './source.ts';
import { recordVideo } from './video.ts';

/** The page is given time to draw after this much work. */
const SLICE_MS = 30;

function frameTimesOf({ frameTimes, duration, step }: Run): ArrayLike<number> {
  const length = Math.round(duration / step) + 1;
  return frameTimes ?? Float64Array.from({ length }, (_, index) => (index + 1 < length ? index * step : duration));
}

export class Saving {
  readonly menu: HTMLElement;
  /** This line is hidden unless something is being saved, or has failed. */
  readonly progress: HTMLElement;
  readonly #shell: Shell;
  readonly #run: Run;
  readonly #transport: Transport;
  readonly #state: TimelineState;
  readonly #onChange: () => void;
  readonly #text: HTMLElement = statusLine();
  readonly #stop: HTMLButtonElement = textButton('', (): void => this.stop());
  readonly #opener: HTMLButtonElement;
  #job?: { stopping: AbortController; isVideo: boolean; hasPlayed?: boolean };

  constructor(shell: Shell, run: Run, transport: Transport, state: TimelineState, onChange: () => void) {
    this.#shell = shell;
    this.#run = run;
    this.#transport = transport;
    this.#state = state;
    this.#onChange = onChange;
    const list = part('card');
    const setOpen = (isOpen: boolean): void => {
      list.hidden = !isOpen;
      this.#opener.setAttribute('aria-expanded', String(isOpen));
    };
    const item = (text: string, format: 'csv' | 'osi' | 'video'): HTMLElement => {
      const start = (): void => {
        setOpen(false);
        void this.#save(format);
      };
      return textButton(text, start, '');
    };
    this.#opener = iconButton('save', t('Save as'), (): void => setOpen(!!list.hidden));
    list.append(item(t('Table (CSV)'), 'csv'), item(t('Trace (OSI)'), 'osi'), item(t('Video from here'), 'video'));
    // Safari gives a clicked button no focus, so a click inside the menu must not move the focus at all.
    list.addEventListener('mousedown', (event): void => event.preventDefault());
    this.#opener.addEventListener('click', (): void => this.#opener.focus());
    this.menu = part('save-menu', this.#opener, list);
    this.menu.addEventListener('focusout', ({ relatedTarget }): void => {
      if (!(relatedTarget instanceof Node && this.menu.contains(relatedTarget))) setOpen(false);
    });
    this.progress = withAttributes(part('progress', this.#text, this.#stop), { hidden: '' });
    setOpen(false);
  }

  /** Whether the run is being taken through its frames, so that it is not at the time that is shown. */
  get isVisiting(): boolean {
    return !!this.#job && !this.#job.isVideo;
  }

  /** Gives up a file, or ends a video, which is then saved. */
  stop(): void {
    this.#job?.stopping.abort();
  }

  /** Call it whenever the run is shown. A video ends when the run comes to rest. */
  update(): void {
    const job = this.#job;
    if (job?.isVideo && this.#transport.isPlaying) job.hasPlayed = true;
    else if (job?.hasPlayed) this.stop();
  }

  async #save(format: 'csv' | 'osi' | 'video'): Promise<void> {
    if (this.#job) return;
    const isVideo = format === 'video';
    const stopping = new AbortController();
    const name = this.#run.name.replace(/(\.[a-z]\w*)+$/i, '').replaceAll(/[^\p{L}\p{N} _-]/gu, '_');
    if (!isVideo) this.#transport.pause();
    this.#job = { stopping, isVideo };
    this.progress.hidden = this.#stop.hidden = false;
    this.progress.classList.remove('fault');
    this.#opener.disabled = true;
    showText(this.#text, isVideo ? t('Recording a video') : t('Saving, {}%', 0));
    showText(this.#stop, t(isVideo ? 'Stop and save' : 'Cancel'));
    this.#stop.focus();
    try {
      const file = await (isVideo ? this.#film(stopping.signal) : this.#write(format, stopping.signal));
      if (file) download(file.blob, `${name}-run.${file.ending}`);
      this.progress.hidden = true;
    } catch (error) {
      showText(this.#text, messageOf(error));
      this.progress.classList.add('fault');
    }
    this.#job = undefined;
    this.#stop.hidden = true;
    this.#opener.disabled = false;
    if ([this.#stop, document.body].some((each) => each === document.activeElement)) this.#opener.focus();
    this.#onChange();
  }

  async #film(signal: AbortSignal): Promise<{ blob: Blob; ending: string }> {
    const filming = recordVideo(this.#shell.viewer, signal);
    // A browser that cannot record says so at once, and the run then stays where it is.
    await Promise.race([filming, Promise.resolve()]);
    if (!this.#transport.isPlaying) this.#transport.play();
    return filming.finally((): void => this.#transport.pause());
  }

  async #write(format: 'csv' | 'osi', signal: AbortSignal): Promise<{ blob: Blob; ending: string } | undefined> {
    const run = this.#run;
    const { viewer, shown } = this.#shell;
    const { time: shownTime } = this.#state;
    const times = frameTimesOf(run);
    this.#onChange();
    const { createRecorder } = await import('laneway/recording');
    const recorder = createRecorder({ host: run.host ?? undefined, map: viewer.map ?? undefined, mapName: shown.name });
    try {
      let restedAt = performance.now();
      for (let index = 0; index < times.length && !signal.aborted; index++) {
        await this.#transport.visit(times[index]);
        if (!signal.aborted) recorder.add({ time: run.time, actors: run.actors, signals: run.signals });
        if (performance.now() - restedAt < SLICE_MS) continue;
        showText(this.#text, t('Saving, {}%', Math.floor((100 * index) / times.length)));
        await new Promise((resolve): void => void setTimeout(resolve));
        restedAt = performance.now();
      }
      const blob = signal.aborted ? undefined : await recorder.save(format);
      return blob && !signal.aborted ? { blob, ending: format } : undefined;
    } finally {
      this.#job = undefined;
      if (this.menu.isConnected) this.#transport.scrubTo(shownTime);
    }
  }
}
