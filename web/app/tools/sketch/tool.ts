// A sketch in the app. While it is edited, the viewer has only its terrain. Afterwards it has its OpenDRIVE, like any map.
import type { CameraOptions } from 'laneway/element';
import type { Terrain } from 'laneway/terrain';
import type { SharedState } from '../../shell/links/format.ts';
import type { Origin } from '../../shell/maps/shown-map.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { blankDrawing, type Drawing, drawingOf, type StoredSketch } from './drawing.ts';
import { Editor, type Work } from './editor.ts';
import { History } from './history.ts';
import { landscapeOf } from './landscape.ts';
import { makeRoads } from './roads.ts';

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

class Sketching implements Tool {
  readonly #shell: Shell;
  /** Says, for each map that this tool has opened, which sketch it shows. */
  readonly #opened: WeakMap<Origin, { work: Work; isEditing: boolean }> = new WeakMap();
  /** The latest sketch outlasts other maps, until the page is left. */
  #work?: Work;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  async #begin(drawing: Drawing): Promise<Work> {
    this.#work = { history: new History(drawing), landscape: await landscapeOf(drawing.terrain) };
    return this.#work;
  }

  #showEditor(work: Work): void {
    const shell = this.#shell;
    const { origin } = shell.shown;
    const onClose = (): void => {
      shell.setExclusive(false);
      // If another map has closed the editor, the sketch must not take that map's place.
      if (shell.shown.origin === origin && makeRoads(work.landscape.terrain, work.history.current).sketch.length)
        this.#openMap(work, false);
    };
    shell.showCard(
      () => new Editor(shell.viewer, work, { onChange: shell.noteChange, onDone: shell.closeCard, onClose }),
    );
    // The other tools need the finished map.
    shell.setExclusive(true);
  }

  #openMap(work: Work, isEditing: boolean, state?: SharedState): void {
    const { viewer, shown } = this.#shell;
    const { history, landscape } = work;
    const camera = state?.camera ?? (viewer.terrain === landscape.terrain ? viewer.getCamera() : undefined);
    const onShown = (): void => {
      viewer.terrain = work.landscape.terrain;
      if (!state && !viewer.layers.split(' ').includes('ground')) viewer.layers += ' ground';
      viewer.setCamera(camera ?? overviewOf(work.landscape.terrain));
      if (isEditing) this.#showEditor(work);
      else if (state && landscape.note) this.#shell.showError(t('Sketch'), landscape.note);
    };
    const xodr = isEditing ? NO_ROADS : makeRoads(landscape.terrain, history.current).sketch.xodr;
    const origin = { name: t('Sketch'), isMadeByTool: true };
    this.#opened.set(origin, { work, isEditing });
    shown.open(new Blob([xodr]), origin, { state, onShown });
  }

  async open(): Promise<void> {
    this.#openMap(this.#work ?? (await this.#begin(blankDrawing())), true);
  }

  save(): StoredSketch | undefined {
    const { origin } = this.#shell.shown;
    const opened = origin && this.#opened.get(origin);
    return opened && { version: 1, isEditing: opened.isEditing, ...opened.work.history.current };
  }

  async restore(saved: unknown, state: SharedState): Promise<void> {
    const stored = saved as StoredSketch;
    this.#openMap(await this.#begin(drawingOf(stored)), stored.isEditing, state);
  }
}

export function createTool(shell: Shell): Tool {
  return new Sketching(shell);
}
