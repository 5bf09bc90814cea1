// The playground's work on one map: its set-up, its trip and its run. It outlasts the panel, which only shows and changes it.
import type { RoadMap } from 'laneway';
import type { Shell } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { Editor } from './editor.ts';
import { Itinerary } from './itinerary.ts';
import type { Notebook } from './notebook.ts';
import { type Motion, type Plan, Player } from './player.ts';
import { Scene } from './scene.ts';
import type { Setup } from './setup.ts';
import { type Demo, storeDemo } from './stored-demo.ts';
import type { Input } from './tape.ts';
import { isPossible } from './trip.ts';
import type { Wording } from './wording.ts';

/** This is what the workbench needs of an open panel. */
export type View = { update: () => void; input: () => Input };

export class Workbench {
  readonly player: Player;
  readonly editor: Editor;
  readonly notebook: Notebook;
  setup: Setup;
  /** Whether the set-up is someone else's. It becomes the user's own, and replaces that, only when they change its code. */
  isFromLink: boolean;
  /** Whether the code is a link's, and the user has not yet asked for it to run. */
  isCodeUnasked: boolean;
  /** These say what has happened to the run or the code. They go when the user goes on. */
  notes: Wording[] = [];
  /** It is set while the panel is open. */
  view?: View;
  readonly #shell: Shell;
  readonly #origin: Shell['shown']['origin'];
  readonly #itinerary: Itinerary;
  readonly #scene: Scene;
  #map: RoadMap;
  /** Whether the run must be set up when the panel next opens. */
  #needsSetUp: boolean = true;

  /** Without a demo it starts from the user's own set-up. No code runs until the user asks. */
  constructor(shell: Shell, notebook: Notebook, demo?: Demo, isFromLink: boolean = false) {
    this.#shell = shell;
    this.#origin = shell.shown.origin;
    this.#map = shell.requireMap().map;
    this.#itinerary = new Itinerary(shell.viewer, this.#map, demo?.trip);
    this.#scene = new Scene(shell.viewer);
    this.notebook = notebook;
    this.setup = demo?.setup ?? notebook.read().own;
    this.isFromLink = this.isCodeUnasked = isFromLink;
    this.editor = new Editor(this.setup.code, {
      onEdit: (code): void => this.#changeCode(code, this.isFromLink),
      onCheck: (): void => this.view?.update(),
    });
    this.player = new Player(
      {
        plan: (): Plan => ({ map: this.#map, setup: this.setup, trip: this.#itinerary.trip }),
        input: (): Input | undefined => this.view?.input(),
        onShow: (jumps): void => this.#show(jumps),
        onRest: (): void => this.#keep(),
      },
      demo?.moment,
    );
    if (demo && !demo.isExact)
      this.notes.push(() => t('It was made with another version of the simulation, so this replay may differ.'));
    if (notebook.isNewer) this.notes.push(() => t('Your code was kept by a newer Laneway, and cannot be shown here.'));
  }

  /** Gives what a link holds. */
  get stored(): object | undefined {
    const { trip } = this.#itinerary;
    return trip && storeDemo({ setup: this.setup, trip, moment: this.player.moment });
  }

  /** Only a link can ask for such a start. */
  get startsOffRoad(): boolean {
    const { trip } = this.#itinerary;
    return !!trip && !!this.player.runner && !isPossible(this.#map, { start: trip.start });
  }

  #keep(): void {
    const work = this.#origin?.workId;
    const demo = this.stored;
    if (this.#origin !== this.#shell.shown.origin) return;
    this.notebook.keepLatest(work && demo ? { work, demo, isFromLink: this.isFromLink } : undefined);
    this.#shell.showResult(!!this.player.moment);
    this.#shell.noteChange();
  }

  #drawRoute(): void {
    const { runner } = this.player;
    // Code that never looks at the route would only be told that it has left it.
    const isUsed = runner && (runner.setup.driver !== 'code' || runner.setup.code.includes('route'));
    this.#itinerary.draw(isUsed ? runner.demo.route : null);
  }

  #show(jumps: boolean): void {
    if (!this.view) return;
    const { runner } = this.player;
    if (runner) this.#scene.show(runner.demo.simulation, jumps);
    else this.#scene.clear();
    if (jumps) this.#drawRoute();
    this.view.update();
  }

  /** Starts afresh after a change that makes it another run. */
  #restart(...notes: Wording[]): void {
    this.notes = notes;
    this.player.forgetMark();
    this.player.setUp();
    this.#keep();
  }

  /** With `replacesOwn`, the code is no edit of the user's own, which is therefore put aside first. */
  #changeCode(code: string, replacesOwn: boolean): void {
    const isPutAside = replacesOwn && this.notebook.putAside(code);
    if (isPutAside) this.notes = [(): string => t('Your earlier code is kept in the menu of examples.')];
    this.setup = { ...this.setup, code };
    this.isFromLink = this.isCodeUnasked = false;
    this.notebook.keepOwn(this.setup);
    this.player.forgetMark();
    this.#keep();
    this.view?.update();
  }

  /** Puts an example or earlier code in the editor, with the fields that belong to it. */
  load(chosen: Pick<Setup, 'code'> & Partial<Setup>): void {
    this.notes = [];
    this.setup = { ...this.setup, ...chosen, driver: 'code' };
    this.editor.setCode(chosen.code);
    this.#changeCode(chosen.code, true);
    this.#restart(...this.notes);
  }

  change(fields: Partial<Omit<Setup, 'code'>>): void {
    this.setup = { ...this.setup, ...fields };
    if (!this.isFromLink) this.notebook.keepOwn(this.setup);
    if (Object.keys(fields).some((name) => name !== 'speed')) this.#restart();
    else this.#keep();
  }

  move(motion: Motion): void {
    if (this.setup.driver === 'code') {
      this.isCodeUnasked = false;
      this.editor.showFault();
    }
    this.notes = [];
    void this.player.move(motion);
  }

  /** A link's moment stays within reach, so that its run can be watched from the start. */
  reset(): void {
    this.notes = [];
    if (!this.isFromLink) this.player.forgetMark();
    this.player.rewind();
    this.#keep();
  }

  /** Takes up a route that the user has made or cleared. It is quick if there is none. */
  followRoute(): void {
    if (!this.view) return;
    if (this.#itinerary.followRoute()) this.#restart();
    else this.#drawRoute();
  }

  /** Ends the run, and sets it up afresh on a new version of the map. The code and the fields stay as they are. */
  changeMap(map: RoadMap): void {
    this.player.release();
    this.player.forgetMark();
    this.#map = map;
    this.#needsSetUp = !this.view;
    const isLost = this.#itinerary.changeMap(map);
    this.notes = isLost
      ? [(): string => t('The map has changed under the start or the goal, so the run has new ones.')]
      : [];
    if (this.view) {
      this.#scene.clear();
      this.player.setUp();
    }
    this.#keep();
  }

  /** Puts the run on the map, where it was when the panel closed. */
  open(view: View): void {
    this.view = view;
    if (this.#itinerary.resume()) this.#restart();
    else if (this.#needsSetUp) this.player.setUp();
    else this.#show(true);
    this.#needsSetUp = false;
    this.#keep();
  }

  /** Pauses the run and takes it off the map. The user's own route stays. */
  close(): void {
    this.view = undefined;
    this.player.pause();
    this.#scene.clear();
    this.#itinerary.suspend();
    this.#keep();
  }

  dispose(): void {
    this.player.release();
    this.editor.dispose();
  }
}
