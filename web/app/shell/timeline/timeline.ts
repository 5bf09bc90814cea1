// The timeline at the foot of the map. It plays one source at a time, and shows that source's actors and lights.
import { create, find, withAttributes } from '../dom.ts';
import { onLanguage } from '../language.ts';
import type { Shell } from '../tool.ts';
import { Bar } from './bar.ts';
import { Buttons } from './buttons.ts';
import { t } from './chinese.ts';
import { Playhead } from './playhead.ts';
import { type TimelineSource, type TimelineState, timelineStateOf } from './source.ts';

export type TimelineOptions = {
  /** The timeline starts from this state, and writes to it. So the tool can save it, or hand it to the next timeline. */
  state?: TimelineState;
  /** Is called whenever a moment has been shown, so that the tool can show its own part of it. */
  onShow?: () => void;
};

const HOST_COLOR = '#2f8fe8';

let opened: Timeline | undefined;
onLanguage((): void => opened?.reword());

/** Closes the timeline that is open, for a tool that is about to show actors of its own. */
export function closeTimeline(): void {
  opened?.close();
}

export class Timeline {
  readonly state: TimelineState;
  readonly #shell: Shell;
  readonly #source: TimelineSource;
  readonly #playhead: Playhead;
  readonly #onShow?: () => void;
  readonly #dock: HTMLElement = withAttributes(create('section'), { id: 'timeline', class: 'card' });
  /** The cards keep clear of the timeline, whose height changes. */
  readonly #sizeWatcher: ResizeObserver = new ResizeObserver((): void =>
    document.body.style.setProperty('--timeline', `${this.#dock.offsetHeight}px`),
  );
  #view?: { bar: Bar; buttons: Buttons };
  #movesCamera: boolean = true;

  /** It shows nothing until it is opened. Close it before its source is disposed of. */
  constructor(shell: Shell, source: TimelineSource, { state = timelineStateOf(), onShow }: TimelineOptions = {}) {
    this.state = state;
    this.#shell = shell;
    this.#source = source;
    this.#onShow = onShow;
    this.#playhead = new Playhead(source, state, {
      beforeSeek: (time): void => this.#fillHistory(time),
      onShow: (jumps): void => this.#show(jumps),
      onRest: shell.noteChange,
      onError: (error): void => {
        this.#view?.buttons.update();
        shell.showError(source.name, error);
      },
    });
  }

  get isOpen(): boolean {
    return opened === this;
  }

  get isPlaying(): boolean {
    return this.#playhead.isPlaying;
  }

  /** Takes the place of any other timeline, and shows the state's moment. The camera stays where it is. */
  open(): void {
    if (this.isOpen) return;
    closeTimeline();
    // oxlint-disable-next-line typescript/no-this-alias
    opened = this;
    find('main', HTMLElement).append(this.#dock);
    document.body.classList.add('has-timeline');
    this.#sizeWatcher.observe(this.#dock);
    this.reword();
  }

  /** Stops, and takes the bar, the actors and the lights away. It can be opened again. */
  close(): void {
    if (!this.isOpen) return;
    const { viewer } = this.#shell;
    this.#view?.bar.dispose();
    opened = this.#view = undefined;
    this.pause();
    this.#sizeWatcher.disconnect();
    this.#dock.remove();
    document.body.classList.remove('has-timeline');
    if (this.#source.draw) return;
    viewer.setActors([]);
    viewer.setSignalStates({});
  }

  /** Makes the bar afresh, in the user's language. */
  reword(): void {
    const { state } = this;
    const run = this.#source;
    const transport = this.#playhead;
    const buttons = new Buttons(run, transport, state);
    const onChange = (): void => this.seek(state.time);
    this.#view?.bar.dispose();
    this.#view = { buttons, bar: new Bar(this.#shell, { run, transport, state, buttons: buttons.elements, onChange }) };
    this.#dock.setAttribute('aria-label', t('Timeline'));
    this.#dock.replaceChildren(this.#view.bar.element);
    this.refresh();
  }

  /** Shows the present moment afresh. Call it when the source has changed, or the map has been loaded again. */
  refresh(): void {
    this.#view?.bar.watch.history.clear();
    this.#movesCamera = false;
    this.seek(this.state.time);
    this.#movesCamera = true;
  }

  play(): void {
    if (this.isOpen) this.#playhead.play();
  }

  pause(): void {
    this.#playhead.pause();
  }

  seek(time: number): void {
    if (this.#view && !this.#view.bar.saving.isVisiting) this.#playhead.scrubTo(time);
    else this.state.time = time;
  }

  #fillHistory(upTo: number): void {
    const watch = this.#view?.bar.watch;
    if (!watch || this.state.actor === undefined) return;
    for (const time of watch.history.missingBefore(upTo)) {
      this.#source.seek(time);
      watch.note(time);
    }
  }

  #show(jumps: boolean): void {
    if (!this.#view) return;
    const { viewer } = this.#shell;
    const source = this.#source;
    const { actors, host } = source;
    if (source.draw) source.draw();
    else {
      // The layer lets actors glide from where they were, which would lag behind a jump, and behind a camera that follows.
      if (jumps || this.state.follow) viewer.layer?.setActors([]);
      viewer.setActors(actors.map((actor) => (actor.id === host ? { ...actor, color: HOST_COLOR } : actor)));
      viewer.setSignalStates(source.signals, { ignoreUnknown: true });
    }
    this.#view.buttons.update();
    this.#view.bar.update(actors, this.#movesCamera);
    this.#onShow?.();
  }
}
