// Opens an OpenSCENARIO file with its map, and plays it on the timeline while the playground does not drive it.
import type { ScenarioRun } from 'laneway/scenario';
import type { SharedState } from '../../shell/links/format.ts';
import { type TimelineState, timelineStateOf } from '../../shell/timeline/source.ts';
import { Timeline } from '../../shell/timeline/timeline.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { Opening } from './opening.ts';
import { ScenarioPanel } from './panel.ts';
import { Playback } from './playback.ts';
import { stage } from './stage.ts';
import type { Staged } from './staged.ts';
import { readStored, storeScenario } from './stored.ts';
import './scenario.css';

export { whenReady } from 'laneway/scenario';

/** The camera starts this many metres behind the ego, and this many radians from straight down. */
const FIRST_VIEW = { distance: 55, tilt: 1.05 };

class ScenarioTool implements Tool {
  readonly #shell: Shell;
  readonly #opening: Opening;
  #state: TimelineState = timelineStateOf();
  #playing?: { playback: Playback; timeline: Timeline };
  #panel?: ScenarioPanel;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#opening = new Opening(shell, (state): void => {
      // A link's own part is restored like any other.
      if (state?.scenario) return;
      if (!state?.camera) this.#lookAtEgo();
      this.open();
    });
    stage.listen((change): void => {
      if (change === 'scenario') this.#startPlayback();
      if (change === 'driver') this.#showTimeline();
      this.#panel?.showMoment();
    });
  }

  #report(job: Promise<unknown>): void {
    job.catch((error: unknown): void => this.#shell.showError(t('Scenario'), error));
  }

  #stopPlayback(): void {
    this.#playing?.timeline.close();
    this.#playing?.playback.dispose();
    this.#playing = undefined;
  }

  /** Another variation, or other parameters, make another run, which starts from its beginning. */
  #startPlayback(): void {
    const isChange = !!this.#playing;
    this.#stopPlayback();
    if (!stage.current) return;
    const { scenario } = stage.current;
    if (isChange) this.#state.time = 0;
    const playback = new Playback(scenario);
    const timeline = new Timeline(this.#shell, playback, {
      state: this.#state,
      onShow: (): void => this.#panel?.showMoment(),
    });
    this.#playing = { playback, timeline };
    this.#panel?.showScenario();
    this.#showTimeline();
    if (isChange && this.#state.follow) timeline.seek(0);
    const onSurveyed = (isWanted: boolean): void => {
      if (!isWanted) return;
      timeline.refresh();
      this.#panel?.listProblems(playback.diagnostics);
    };
    this.#report(playback.survey(scenario).then(onSurveyed));
  }

  /** The playground closes before this tool hears of another map, on which the scenario must not be shown. */
  #showTimeline(): void {
    if (stage.isDriven) this.#playing?.timeline.close();
    else if (stage.current?.origin === this.#shell.shown.origin) this.#playing?.timeline.open();
  }

  #lookAtEgo(): void {
    const { actors = [], host } = this.#playing?.playback ?? {};
    const actor = actors.find(({ id }) => id === host) ?? actors.find(Boolean);
    if (actor)
      this.#shell.viewer.setCamera({
        ...FIRST_VIEW,
        target: { x: actor.x, y: actor.y, z: actor.z },
        heading: actor.heading,
      });
  }

  #put(staged: Staged | undefined, time: number = 0): void {
    this.#stopPlayback();
    stage.current?.dispose();
    stage.current = staged;
    this.#state = timelineStateOf({ time, follow: true });
    this.#shell.showResult(!!staged);
    if (!staged) return;
    staged.onChange = (): void => stage.announce('scenario');
    staged.onChange();
    this.#report(staged.scout());
  }

  open(): void {
    const staged = stage.current;
    if (!staged) return this.#opening.choose();
    const shell = this.#shell;
    // An exported page has no playground.
    const playground = document.getElementById('play');
    const drive = (): void => {
      shell.closeCard();
      if (!stage.isDriven) playground?.click();
    };
    shell.showCard(
      () =>
        (this.#panel = new ScenarioPanel(staged, {
          run: (): ScenarioRun | undefined => (stage.isDriven ? stage.drivenRun : this.#playing?.playback.run),
          play: (): void => this.#playing?.timeline.play(),
          drive: playground ? drive : undefined,
          chooseOther: (): void => this.#opening.choose(staged.wish),
          onClose: (): void => (this.#panel = undefined),
        })),
    );
    this.#showTimeline();
    this.#panel?.showMoment();
    this.#panel?.listProblems(this.#playing?.playback.diagnostics ?? []);
  }

  openFile(file: File): Promise<void> {
    return this.openFiles([file]);
  }

  openFiles(files: File[]): Promise<void> {
    return this.#opening.openFiles(files);
  }

  openAddress(address: string, state?: SharedState): Promise<void> {
    return this.#opening.openAddress(address, state);
  }

  onMap(isReload: boolean): void {
    const staged = stage.current;
    const { source } = this.#shell.viewer;
    if (!isReload) this.#put(this.#opening.takeArrived());
    else if (staged && source && source !== staged.mapFile) this.#report(staged.followEdit(source));
    else this.#playing?.timeline.refresh();
  }

  save(): object | undefined {
    const staged = stage.current;
    return staged && storeScenario(staged.scenario, staged.parameters, this.#playing?.playback.time ?? 0);
  }

  /** A scenario that a link names by its address has brought the map, and so is here already. */
  async restore(saved: unknown, { camera }: SharedState): Promise<void> {
    const { time } = readStored(saved);
    if (stage.current) this.#playing?.timeline.seek(time);
    else {
      const staged = await this.#opening.restore(saved);
      if (!staged) return;
      this.#put(staged, time);
    }
    if (!camera) this.#lookAtEgo();
  }
}

export const createTool = (shell: Shell): Tool => new ScenarioTool(shell);
