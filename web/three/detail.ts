// Chooses the cells that a camera draws: the coarsest whose error is below a pixel, of those that are at hand.
import type { Camera } from 'three';
import type { CellNode, CellStore } from './cell-store.ts';
import type { MapStyle } from './types.ts';
import type { Viewpoint } from './viewpoint.ts';

/** Whether it can be drawn without a hole, by its own mesh or by finer ones. */
function isCovered(node: CellNode): boolean {
  return !!node.view || (node.children.length > 0 && node.children.every(isCovered));
}

export class Detail {
  /** Whether the last choice lacked a mesh that it wanted. */
  isIncomplete: boolean = false;
  readonly #store: CellStore;
  readonly #viewpoint: Viewpoint;
  readonly #style: MapStyle;
  /** It only grows, so that a frame allocates nothing. */
  readonly #shown: CellNode[] = [];
  #shownCount: number = 0;

  constructor(store: CellStore, viewpoint: Viewpoint, style: MapStyle) {
    this.#store = store;
    this.#viewpoint = viewpoint;
    this.#style = style;
  }

  choose(camera: Camera): void {
    while (this.#shownCount) this.#shown[--this.#shownCount].view?.hide();
    this.isIncomplete = false;
    this.#store.startTick(camera);
    if (this.#store.nodes.length) this.#visit(this.#store.nodes[0], true);
    this.#store.fetchWanted();
  }

  #want(node: CellNode): void {
    this.isIncomplete = true;
    this.#store.want(node);
  }

  /** Below a cell that stands in for its children, `isDrawn` is false, and the walk only asks for meshes. */
  #visit(node: CellNode, isDrawn: boolean): void {
    const { children, view } = node;
    this.#store.use(node);
    if (!this.#viewpoint.sees(node.box)) return;
    const isTooCoarse = this.#viewpoint.pixelAt(node.box) < node.pixel;
    if (!isTooCoarse && !view) this.#want(node);
    const descends = (isTooCoarse || !view) && children.length > 0 && children.every(isCovered);
    if (isDrawn && view && !descends) {
      view.show(this.#viewpoint, this.#style);
      this.#shown[this.#shownCount++] = node;
    }
    if (!isTooCoarse && !descends) return;
    for (const child of children) {
      // Also out of view, or a pan would fall back to this cell.
      if (!isCovered(child)) this.#want(child);
      this.#visit(child, isDrawn && (descends || !view));
    }
  }
}
