// The card that edits a sketch, with a live preview.
import type { Point } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { Overlay } from 'laneway/three';
import type { Texture } from 'three';
import { create, withAttributes } from '../../shell/dom.ts';
import { download } from '../../shell/download.ts';
import { messageOf } from '../../shell/errors.ts';
import { form, row, statusLine, textButton } from '../../shell/kit/fields.ts';
import { distance } from '../../shell/kit/units.ts';
import type { CardPanel } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import type { Drawing } from './drawing.ts';
import { type Edit, leadsTo, rounded, type Spot, withMoved, withoutPoint, withPoint } from './edits.ts';
import { Handles } from './handles.ts';
import type { History } from './history.ts';
import { type Landscape, landscapeOf } from './landscape.ts';
import { roadTexture } from './road-picture.ts';
import { drawRoads, type Made, makeRoads } from './roads.ts';
import { settingsFields } from './settings.ts';

/** A sketch with its history and its terrain, which outlast the editor. */
export type Work = { history: History; landscape: Landscape };
export type EditorHooks = { onChange: () => void; onDone: () => void; onClose: () => void };

/** This many problems are listed and marked, and the rest are only counted. */
const MAX_PROBLEMS = 3;
const PROBLEM_MARKER = { color: '#d55e00', minPixels: 16 };

export class Editor implements CardPanel {
  readonly body: HTMLElement;
  readonly #viewer: LanewayViewer;
  readonly #work: Work;
  readonly #hooks: EditorHooks;
  readonly #handles: Handles;
  readonly #status: HTMLElement = statusLine();
  readonly #faults: HTMLElement = withAttributes(create('ul'), { class: 'faults', 'aria-live': 'polite' });
  readonly #buttons: Record<'undo' | 'redo' | 'remove' | 'save' | 'done', HTMLButtonElement>;
  readonly #showSettings: () => void;
  readonly #closing: AbortController = new AbortController();
  #selected: Spot | undefined;
  /** After "New road", a press on an end starts there. */
  #isStarting: boolean = false;
  /** `look` names the settings that the texture was made for. Its `value` is set once it has been made. */
  #texture: { look: string; value?: Texture } = { look: '' };
  #made?: Made;
  #drawn: Overlay[] = [];

  constructor(viewer: LanewayViewer, work: Work, hooks: EditorHooks) {
    this.#viewer = viewer;
    this.#work = work;
    this.#hooks = hooks;
    this.#handles = new Handles(viewer, {
      onPress: (spot): void => {
        const { roads } = this.#drawing;
        if (leadsTo(this.#edit, spot, this.#isStarting))
          return this.#apply(withPoint(this.#edit, roads[spot.road][spot.index]));
        this.#selected = spot;
        this.#show();
      },
      onMove: (spots, to, isFirst): void =>
        this.#apply({ roads: withMoved(this.#drawing.roads, spots, to), selected: spots[0] }, !isFirst),
    });
    const settings = settingsFields({
      drawing: () => this.#drawing,
      change: (make): void => this.#attempt(async (): Promise<void> => this.#record(await make())),
      changeLandscape: (make): void =>
        this.#attempt(async (): Promise<void> => this.#record({ terrain: this.#setLandscape(await make()) })),
    });
    const buttons = (this.#buttons = {
      undo: textButton(t('Undo'), (): void => this.#travel(-1)),
      redo: textButton(t('Redo'), (): void => this.#travel(1)),
      remove: textButton(t('Delete point'), (): void => this.#apply(withoutPoint(this.#edit))),
      save: textButton(t('Download .xodr'), (): void =>
        download(new Blob([this.#made?.sketch.xodr ?? '']), 'sketch.xodr'),
      ),
      done: textButton(t('Done'), hooks.onDone, 'primary'),
    });
    const start = textButton(t('New road'), (): void => {
      this.#selected = undefined;
      this.#isStarting = true;
      this.#show();
    });
    const edits = Object.assign(row(start, buttons.remove, buttons.undo, buttons.redo), { className: 'row choices' });
    this.#showSettings = settings.show;
    this.body = form(edits, this.#status, this.#faults, ...settings.elements, row(buttons.done, buttons.save));
    addEventListener('keydown', (event): void => this.#onKey(event), this.#closing);
    this.#selectLast();
    this.#show();
  }

  get #drawing(): Drawing {
    return this.#work.history.current;
  }

  get #edit(): Edit {
    return { roads: this.#drawing.roads, selected: this.#selected };
  }

  #selectLast(): void {
    const { roads } = this.#drawing;
    this.#selected = roads.length ? { road: roads.length - 1, index: roads[roads.length - 1].length - 1 } : undefined;
  }

  #attempt(job: () => Promise<void>): void {
    job().catch((error: unknown): void => {
      this.#showSettings();
      this.#faults.replaceChildren(create('li', messageOf(error)));
    });
  }

  #setLandscape(landscape: Landscape): Drawing['terrain'] {
    if (this.#closing.signal.aborted) throw new DOMException('The editor was closed.', 'AbortError');
    const before = this.#work.landscape.terrain;
    const viewer = this.#viewer;
    this.#work.landscape = landscape;
    viewer.terrain = landscape.terrain;
    // A terrain of another size, or in another place, would be out of view.
    const extentOf = ({ origin, columns, cellSize }: Landscape['terrain']): string =>
      [origin.x, origin.y, columns * cellSize].join();
    if (extentOf(before) !== extentOf(landscape.terrain)) void viewer.settled().then((): void => viewer.fit());
    before.dispose();
    return landscape.settings;
  }

  #record(changes: Partial<Drawing>, amends: boolean = false): void {
    this.#work.history.record({ ...this.#drawing, ...changes }, amends);
    this.#show();
  }

  #apply({ roads, selected }: Edit, amends?: boolean): void {
    this.#selected = selected;
    this.#isStarting = false;
    this.#record({ roads }, amends);
  }

  /** Undoes a step with -1, and redoes one with 1. */
  #travel(by: -1 | 1): void {
    this.#work.history.move(by);
    this.#selectLast();
    this.#show();
    const { terrain } = this.#drawing;
    if (terrain === this.#work.landscape.settings) return;
    this.#attempt(async (): Promise<void> => {
      const landscape = await landscapeOf(terrain);
      if (terrain === this.#drawing.terrain) this.#setLandscape(landscape);
      this.#show();
    });
  }

  #onKey(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    if (event.target instanceof HTMLInputElement) return;
    if (isCommand && (key === 'z' || key === 'y')) this.#travel(key === 'y' || event.shiftKey ? 1 : -1);
    else if ((key === 'delete' || key === 'backspace') && this.#selected) this.#apply(withoutPoint(this.#edit));
    else return;
    event.preventDefault();
  }

  #updateTexture(): void {
    const { lanes, laneWidth, pavementWidth, texture } = this.#drawing;
    const look = [lanes, laneWidth, pavementWidth, texture].join();
    if (look === this.#texture.look) return;
    this.#texture.value?.dispose();
    const slot: { look: string; value?: Texture } = (this.#texture = { look });
    this.#attempt(async (): Promise<void> => {
      slot.value = await roadTexture(this.#drawing);
      this.#show();
    });
  }

  #prompt(): string {
    if (!this.#selected)
      return t(
        this.#drawing.roads.length
          ? 'Click the ground, or the end of a road, to start another.'
          : 'Click the ground to start a road.',
      );
    return t('Click to add a point, and drag to move one. Click an end to join it.');
  }

  #show(): void {
    const { layer } = this.#viewer;
    const { history, landscape } = this.#work;
    if (!layer || this.#closing.signal.aborted) return;
    const { sketch, fault } = (this.#made = makeRoads(landscape.terrain, this.#drawing));
    const problems = [...(fault ? [fault] : []), ...sketch.problems];
    const markers = problems.slice(0, MAX_PROBLEMS).flatMap(({ position }) => {
      const z = position ? landscape.terrain.heightAt(position.x, position.y) : NaN;
      return position && !Number.isNaN(z) ? layer.addPoints([position.x, position.y, z], PROBLEM_MARKER) : [];
    });
    this.#updateTexture();
    // The new overlays are added before the old are removed, so that their shaders stay compiled.
    const drawn = [drawRoads(layer, sketch, this.#texture.value), ...markers];
    for (const overlay of this.#drawn) overlay.remove();
    this.#drawn = drawn;
    this.#handles.show(landscape.terrain, this.#edit);
    const facts = sketch.length
      ? t(
          '{} of road. Its OpenDRIVE surface is within {} cm of the ground.',
          distance(sketch.length),
          Math.ceil(100 * sketch.error.max),
        )
      : '';
    this.#status.textContent = [this.#prompt(), facts, landscape.note].filter(Boolean).join(' ');
    const more = problems.length > MAX_PROBLEMS ? [t('And {} more.', problems.length - MAX_PROBLEMS)] : [];
    this.#faults.replaceChildren(
      ...[...problems.slice(0, MAX_PROBLEMS).map(({ message }) => message), ...more].map((text) => create('li', text)),
    );
    const { undo, redo, remove, save, done } = this.#buttons;
    undo.disabled = !history.canMove(-1);
    redo.disabled = !history.canMove(1);
    remove.disabled = !this.#selected;
    save.disabled = done.disabled = !!fault || !sketch.length;
    this.#showSettings();
    this.#hooks.onChange();
  }

  onClick({ point }: { point: Point | null }): void {
    if (point && !Number.isNaN(this.#work.landscape.terrain.heightAt(point.x, point.y)))
      this.#apply(withPoint(this.#edit, rounded(point)));
    else this.#faults.replaceChildren(create('li', t('That spot is off the terrain.')));
  }

  close(): void {
    this.#closing.abort();
    this.#handles.dispose();
    this.#texture.value?.dispose();
    for (const overlay of this.#drawn) overlay.remove();
    this.#hooks.onClose();
  }
}
