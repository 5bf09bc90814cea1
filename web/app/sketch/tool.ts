// A sketch in the app. While it is edited the viewer has only its terrain; afterwards it has its OpenDRIVE, like any map.
import type { LanewayViewer } from 'laneway/element';
import type { SharedState } from '../link.ts';
import type { Opener } from '../opening.ts';
import type { ToolCard } from '../tool-card.ts';
import { t } from './chinese.ts';
import { blankDrawing, type Drawing, drawingOf, History } from './document.ts';
import { Editor, type Work } from './editor.ts';
import { landscapeOf } from './landscape.ts';
import { makeRoads } from './roads.ts';

const NO_ROADS = '<OpenDRIVE><header revMajor="1" revMinor="8"/></OpenDRIVE>';

export class Sketching {
  readonly #viewer: LanewayViewer;
  readonly #opener: Opener;
  readonly #card: ToolCard;
  /** It also outlasts other maps, until the page is left. */
  #work?: Work;
  #editor?: Editor;

  constructor(viewer: LanewayViewer, opener: Opener, card: ToolCard) {
    this.#viewer = viewer;
    this.#opener = opener;
    this.#card = card;
  }

  async #begin(drawing: Drawing): Promise<Work> {
    return (this.#work = { history: new History(drawing), landscape: await landscapeOf(drawing.terrain) });
  }

  #edit(work: Work): void {
    const [viewer, { map }] = [this.#viewer, this.#viewer];
    const onClose = (): void => {
      this.#editor = undefined;
      // Another map may have closed it.
      if (viewer.map === map && makeRoads(work.landscape.terrain, work.history.current).sketch.length)
        this.#open(work, false);
    };
    this.#card.show(
      () =>
        (this.#editor = new Editor(viewer, work, {
          onChange: this.#opener.noteChange,
          onDone: (): void => this.#card.show(undefined),
          onClose,
        })),
    );
  }

  #open(work: Work, isEditing: boolean, state?: SharedState): void {
    const [viewer, { history, landscape }] = [this.#viewer, work];
    const camera = state?.camera ?? (viewer.terrain === landscape.terrain ? viewer.getCamera() : undefined);
    const onShown = (): void => {
      viewer.terrain = work.landscape.terrain;
      if (!state && !viewer.layers.split(' ').includes('ground')) viewer.layers += ' ground';
      const { min, max } = work.landscape.terrain.bounds;
      const target = { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: (min.z + max.z) / 2 };
      viewer.setCamera(camera ?? { target, distance: 0.8 * Math.max(max.x - min.x, max.y - min.y), tilt: 0.75 });
      if (isEditing) this.#edit(work);
      else if (state && landscape.note) this.#card.showError(t('Sketch'), landscape.note);
    };
    const xodr = isEditing ? NO_ROADS : makeRoads(landscape.terrain, history.current).sketch.xodr;
    this.#opener.open(new Blob([xodr]), {
      name: t('Sketch'),
      state,
      sketch: { stored: () => ({ version: 1, isEditing, ...history.current }), onShown },
    });
  }

  async toggle(): Promise<void> {
    if (this.#editor) this.#card.show(undefined);
    else this.#open(this.#work ?? (await this.#begin(blankDrawing())), true);
  }

  async restore(state: SharedState): Promise<void> {
    if (state.sketch) this.#open(await this.#begin(drawingOf(state.sketch)), state.sketch.isEditing, state);
  }
}

let sketching: Sketching | undefined;

export function sketchingIn(viewer: LanewayViewer, opener: Opener, card: ToolCard): Sketching {
  return (sketching ??= new Sketching(viewer, opener, card));
}
