// A sketch in the app. While it is edited, the viewer has only its terrain. Afterwards it has its OpenDRIVE, like any map.
import type { CameraOptions } from 'laneway/element';
import type { Terrain } from 'laneway/terrain';
import { messageOf } from '../../shell/errors.ts';
import type { SharedState } from '../../shell/links/format.ts';
import { SAMPLE } from '../../shell/maps/opener.ts';
import type { Origin } from '../../shell/maps/shown-map.ts';
import { showNotice } from '../../shell/notice.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import { questionCard, warningCard } from './cards.ts';
import { t } from './chinese.ts';
import { blankDrawing, type Drawing, drawingOf, storedOf, type StoredSketch } from './drawing.ts';
import { Editor, type Work } from './editor.ts';
import { History } from './history.ts';
import { landscapeOf } from './landscape.ts';
import { listed, NETWORK_PROBLEMS } from './problems.ts';
import { type Made, makeRoads } from './roads.ts';

const NO_ROADS = '<OpenDRIVE><header revMajor="1" revMinor="8"/></OpenDRIVE>';
/** The first view is from this share of the terrain's longer side, and this many radians from straight down. */
const OVERVIEW_DISTANCE = 0.8;
const OVERVIEW_TILT = 0.75;

function overviewOf({ bounds: { min, max } }: Terrain): CameraOptions {
  return {
    target: { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: (min.z + max.z) / 2 },
    distance: OVERVIEW_DISTANCE * Math.max(max.x - min.x, max.y - min.y),
    tilt: OVERVIEW_TILT,
  };
}

const isSame = (a: Drawing, b: Drawing): boolean => JSON.stringify(a) === JSON.stringify(b);

const workOn = async (drawing: Drawing): Promise<Work> => ({
  history: new History(drawing),
  landscape: await landscapeOf(drawing.terrain),
});

function leftOutWarnings({ fault, leftOut }: Made): string[] {
  if (!fault) return [];
  const numbers = leftOut.map((road) => road + 1).join(', ');
  const phrase =
    leftOut.length > 1
      ? 'Roads {} are left out of this map, but are still in the sketch.'
      : 'Road {} is left out of this map, but is still in the sketch.';
  return [t(phrase, numbers), messageOf(fault)];
}

/** The finished map names each place that did not get its junction or bridge, up to a few. */
function networkWarnings({ sketch: { problems } }: Made): string[] {
  return listed(problems.filter(({ code }) => NETWORK_PROBLEMS.has(code)));
}

type Stage = { work: Work; isEditing: boolean };

class Sketching implements Tool {
  readonly #shell: Shell;
  /** Says, for each map that this tool has opened, which sketch it shows. */
  readonly #stages: WeakMap<Origin, Stage> = new WeakMap();
  /** The sketch that the user changed last. The draft holds its drawing, and this its steps to undo. */
  #own?: Work;
  /** It stays on the map while a message takes its place in the card. */
  #editor?: Editor;

  constructor(shell: Shell) {
    this.#shell = shell;
    shell.onChange((): void => {
      if (this.#editor && !shell.isCardOpen()) queueMicrotask((): void => this.#resume());
    });
  }

  /** It is undefined while the map is no sketch. */
  get #stage(): Stage | undefined {
    const { origin } = this.#shell.shown;
    return origin && this.#stages.get(origin);
  }

  /** Gives the user's own latest sketch, or the reason why it cannot be read. */
  #readDraft(): { drawing?: Drawing; failure?: string } {
    const stored = this.#shell.draft.read() as StoredSketch | undefined;
    try {
      return { drawing: stored && drawingOf(stored) };
    } catch (error) {
      return { failure: messageOf(error) };
    }
  }

  /** A sketch becomes the draft only once the user changes it, so that looking at someone's link displaces nothing. */
  #keep(work: Work, opened: Drawing): void {
    const { draft, noteChange } = this.#shell;
    if (work !== this.#own) {
      const { drawing } = this.#readDraft();
      if (drawing?.roads.length && !isSame(drawing, opened))
        showNotice(t('The pencil now brings back this sketch. Your earlier one is under Recent work.'));
    }
    this.#own = work;
    draft.write(storedOf(work.history.current));
    noteChange();
  }

  #startEditor(work: Work, note?: string): void {
    const shell = this.#shell;
    const opened = work.history.current;
    this.#editor = new Editor(shell.viewer, work, {
      note,
      onEdit: (): void => this.#keep(work, opened),
      onNew: (): void => this.#report(this.#edit(blankDrawing())),
      onDone: shell.closeCard,
      // Only afterwards is it known whether a message, or another map, has closed the card.
      onClose: (): void => queueMicrotask((): void => this.#finish(work)),
    });
    this.#resume();
    // The other tools need the finished map.
    shell.setExclusive(true);
  }

  #resume(): void {
    const editor = this.#editor;
    if (editor && !this.#shell.isCardOpen()) this.#shell.showCard(() => editor);
  }

  #stopEditor(): void {
    if (!this.#editor) return;
    this.#editor.dispose();
    this.#editor = undefined;
    this.#shell.setExclusive(false);
  }

  #finish(work: Work): void {
    if (!this.#editor || this.#shell.isCardOpen()) return;
    this.#stopEditor();
    this.#openMap({ work, isEditing: false });
  }

  #report(job: Promise<void>): void {
    job.catch((error: unknown): void => this.#shell.showError(t('Sketch'), error));
  }

  #openMap(stage: Stage, { state, note }: { state?: SharedState; note?: string } = {}): void {
    const { viewer, shown, showCard } = this.#shell;
    const { work, isEditing } = stage;
    const { history, landscape } = work;
    const isShown = this.#stage?.work === work;
    // Results do not outlast their map, so a stage that has any remains an entry of recent work.
    const leavesResults = isShown && this.#shell.hasOtherWork();
    const camera = state?.camera ?? (isShown ? viewer.getCamera() : undefined);
    const made = isEditing ? undefined : makeRoads(landscape.terrain, history.current);
    const warnings = [
      ...(made ? [...leftOutWarnings(made), ...networkWarnings(made)] : []),
      ...(state && landscape.note ? [landscape.note] : []),
    ];
    const onShown = (): void => {
      viewer.terrain = work.landscape.terrain;
      if (!state && !viewer.layers.split(' ').includes('ground')) viewer.layers += ' ground';
      viewer.setCamera(camera ?? overviewOf(work.landscape.terrain));
      if (isEditing)
        this.#startEditor(
          work,
          leavesResults ? t('The finished map stays under Recent work, with your results on it.') : note,
        );
      else if (warnings.length) showCard(() => warningCard(warnings, (): void => this.#report(this.open())));
    };
    const origin = { name: t('Sketch'), isMadeByTool: true };
    this.#stages.set(origin, stage);
    const xodr = made?.sketch.length ? made.sketch.xodr : NO_ROADS;
    shown.open(new Blob([xodr]), origin, { state, onShown, continues: isShown && !leavesResults });
  }

  /** Gives undefined if another map is asked for while the terrain is made. */
  async #prepare(drawing: Drawing): Promise<Work | undefined> {
    const { shown } = this.#shell;
    const attempt = shown.beginAttempt();
    const work = await workOn(drawing);
    return attempt === shown.attempt ? work : undefined;
  }

  async #edit(drawing: Drawing, note?: string): Promise<void> {
    const own = this.#own;
    const isOwn = own && drawing.roads.length && isSame(own.history.current, drawing);
    const work = isOwn ? own : await this.#prepare(drawing);
    if (work) this.#openMap({ work, isEditing: true }, { note });
  }

  async open(): Promise<void> {
    const shell = this.#shell;
    const { origin, name: mapName } = shell.shown;
    const editor = this.#editor;
    const stage = this.#stage;
    if (editor) return shell.showCard(() => editor);
    if (stage) return this.#openMap({ ...stage, isEditing: true });
    const { drawing, failure } = this.#readDraft();
    const start = (): Promise<void> => this.#edit(drawing ?? blankDrawing(), failure);
    if (!origin || (origin.address === SAMPLE && !this.#shell.hasOtherWork())) return start();
    const facts = { mapName, isKept: await this.#shell.isKept(), hasDraft: !!drawing?.roads.length };
    if (origin === shell.shown.origin)
      shell.showCard(() => questionCard({ ...facts, onYes: (): void => this.#report(start()), onNo: shell.closeCard }));
  }

  onMap(isReload: boolean): void {
    const stage = this.#stage;
    this.#stopEditor();
    if (isReload && stage?.isEditing) this.#startEditor(stage.work);
  }

  save(): StoredSketch | undefined {
    const stage = this.#stage;
    return stage && { ...storedOf(stage.work.history.current), isEditing: stage.isEditing };
  }

  async restore(saved: unknown, state: SharedState): Promise<void> {
    const stored = saved as StoredSketch;
    const work = await this.#prepare(drawingOf(stored));
    if (work) this.#openMap({ work, isEditing: !!stored.isEditing }, { state });
  }
}

export function createTool(shell: Shell): Tool {
  return new Sketching(shell);
}
