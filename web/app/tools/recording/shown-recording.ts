// The recording that is on the map, with its timeline and its stored files.
import type { Recording } from 'laneway/recording';
import type { TimelineState } from '../../shell/timeline/source.ts';
import { Timeline } from '../../shell/timeline/timeline.ts';
import type { Shell } from '../../shell/tool.ts';
import { sourceOf } from './source.ts';
import type { Given, Settings, StoredFiles } from './stored.ts';

/** This is a recording that has been read and stored. */
export type Loaded = { given: Given; recording: Recording; stored: StoredFiles };

export class ShownRecording {
  readonly loaded: Loaded;
  readonly timeline: Timeline;
  /** This share of its positions lies on the lanes of the map that is shown. */
  onLanes: number = 0;

  constructor(shell: Shell, loaded: Loaded, state: TimelineState) {
    this.loaded = loaded;
    this.timeline = new Timeline(shell, sourceOf(loaded.given.file.name, loaded.recording, shell.viewer), { state });
  }

  /** It is set aside while another tool has the timeline. */
  save(): StoredFiles & TimelineState & { settings: Settings; isSetAside: boolean } {
    const { stored, given } = this.loaded;
    return { ...stored, settings: given.settings, isSetAside: !this.timeline.isOpen, ...this.timeline.state };
  }
}
