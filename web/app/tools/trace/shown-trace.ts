// The recording that is on the map: which of its tracks is chosen, how that fits the lanes, and where its replay stands.
import type { TimelineState } from '../../shell/timeline/source.ts';
import type { Shell } from '../../shell/tool.ts';
import { Drawing } from './drawing.ts';
import { type Entry, type Recording, type StoredTracks, storeTracks } from './recording.ts';
import { type Outcome, outcomeOf } from './samples.ts';

export class ShownTrace {
  readonly recording: Recording;
  readonly playback: TimelineState;
  chosen?: Entry;
  /** A chosen track has one of these two, once it has been matched. */
  drawing?: Drawing;
  fault?: () => string;
  /** The open card listens here. It is called whenever the drawing comes or goes. */
  onChange?: () => void;
  readonly #shell: Shell;
  /** The packed tracks are kept until another is chosen, since `save` is called after every change. */
  #stored?: StoredTracks;
  /** Counts the matches that were begun or called off, so that a slow one cannot replace a later one. */
  #turn: number = 0;
  /** Degrees were last converted in this way. */
  #mode?: string;

  constructor(shell: Shell, recording: Recording, chosen: Entry | undefined, playback: TimelineState) {
    this.#shell = shell;
    this.recording = recording;
    this.chosen = chosen;
    this.playback = { ...playback };
  }

  /** Matches the chosen track to the map that is shown, unless that is given. If it does not fit, it stays with its fault. */
  async draw(known?: Outcome): Promise<void> {
    this.erase();
    const turn = this.#turn;
    this.#mode = this.#shell.places.mode;
    const outcome = known ?? (this.chosen && (await outcomeOf(this.chosen.load, this.#shell)));
    const { layer } = this.#shell.viewer;
    if (turn !== this.#turn || !layer) return;
    this.fault = outcome?.fault;
    this.drawing = outcome?.samples && new Drawing(layer, outcome.samples);
    this.drawing?.showMoment(this.playback.time);
    this.onChange?.();
  }

  erase(): void {
    this.#turn++;
    this.drawing?.remove();
    this.drawing = this.fault = undefined;
    this.onChange?.();
  }

  async choose(entry: Entry): Promise<void> {
    if (entry.vehicle !== this.chosen?.vehicle) this.playback.time = 0;
    this.chosen = entry;
    this.#stored = undefined;
    await this.draw();
    this.drawing?.flyToWhole(this.#shell.viewer);
  }

  /** Matches a track in degrees again if the user has chosen another way to convert them. */
  followMode(): void {
    if (this.chosen?.coordinates === 'geo' && this.#mode !== this.#shell.places.mode) void this.draw();
  }

  save(): (StoredTracks & TimelineState) | undefined {
    this.#stored ??= storeTracks(this.recording, this.chosen);
    return this.#stored.tracks.length ? { ...this.#stored, ...this.playback } : undefined;
  }
}
