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
import { actionsRow } from './cards.ts';
import { type Phrase, t } from './chinese.ts';
import { CrossingFields } from './crossings.ts';
import type { Drawing } from './drawing.ts';
import {
  bridgesWithout,
  canJoin,
  type Edit,
  isFreeEnd,
  rounded,
  type Spot,
  spotsOf,
  withLoop,
  withMoved,
  withoutPoint,
  withPoint,
} from './edits.ts';
import { Handles } from './handles.ts';
import type { History } from './history.ts';
import { type Landscape, landscapeOf } from './landscape.ts';
import { listed, MAX_PROBLEMS, NETWORK_PROBLEMS } from './problems.ts';
import { isPictureMissing, roadTexture } from './road-picture.ts';
import { drawRoads, type Made, makeRoads } from './roads.ts';
import { settingsFields } from './settings.ts';

/** A sketch with its history and its terrain, which outlast the editor. */
export type Work = { history: History; landscape: Landscape };
export type EditorHooks = {
  /** The card shows this for as long as it is open. */
  note?: string;
  /** Is called after each change of the drawing. */
  onEdit: () => void;
  onNew: () => void;
  onDone: () => void;
  /** Is called when the card closes. The preview and the handles stay until `dispose`. */
  onClose: () => void;
};
/** A press on a point selects it, unless a button has just asked for an end to start at, or to join. */
type Purpose = 'select' | 'start' | 'join';
type ButtonName = 'undo' | 'redo' | 'remove' | 'loop' | 'join' | 'fresh' | 'save' | 'done';

const PROBLEM_MARKER = { color: '#d55e00', minPixels: 16 };

const choices = (...buttons: HTMLElement[]): HTMLElement =>
  Object.assign(row(...buttons), { className: 'row choices' });

export class Editor implements CardPanel {
  readonly body: HTMLElement;
  readonly #viewer: LanewayViewer;
  readonly #work: Work;
  readonly #hooks: EditorHooks;
  readonly #handles: Handles;
  readonly #status: HTMLElement = statusLine();
  readonly #faults: HTMLElement = withAttributes(create('ul'), { class: 'faults', 'aria-live': 'polite' });
  readonly #crossings: CrossingFields = new CrossingFields((changes): void => this.#record(changes));
  readonly #buttons: Record<ButtonName, HTMLButtonElement>;
  readonly #showSettings: () => void;
  readonly #closing: AbortController = new AbortController();
  #selected: Spot | undefined;
  #purpose: Purpose = 'select';
  /** Takes back the drag that began last. */
  #takeBackDrag?: () => void;
  /** `look` names the settings that the texture was made for. Its `value` is set once it has been made. */
  #texture: { look: string; value?: Texture; isMissing?: boolean } = { look: '' };
  #made?: Made;
  #drawn: Overlay[] = [];

  constructor(viewer: LanewayViewer, work: Work, hooks: EditorHooks) {
    this.#viewer = viewer;
    this.#work = work;
    this.#hooks = hooks;
    this.#handles = new Handles(viewer, {
      onPress: (spot): void => this.#onPress(spot),
      onDragStart: (): void => void (this.#takeBackDrag = work.history.checkpoint()),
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
      loop: textButton(t('Close loop'), (): void => this.#apply(withLoop(this.#edit) ?? this.#edit)),
      join: textButton(t('Join'), (): void => this.#select(this.#selected, 'join')),
      fresh: textButton(t('New sketch'), hooks.onNew),
      save: textButton(t('Download .xodr'), (): void =>
        download(new Blob([this.#made?.sketch.xodr ?? '']), 'sketch.xodr'),
      ),
      done: textButton(t('Done'), hooks.onDone, 'primary'),
    });
    const start = textButton(t('New road'), (): void => this.#select(undefined, 'start'));
    this.#showSettings = settings.show;
    this.body = form(
      choices(start, buttons.remove, buttons.undo, buttons.redo),
      choices(buttons.loop, buttons.join, buttons.fresh),
      this.#faults,
      this.#status,
      this.#crossings.element,
      ...settings.elements,
      actionsRow(buttons.done, buttons.save),
    );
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

  /** Selects the end of the last road, if that can be drawn on. */
  #selectLast(): void {
    const { roads } = this.#drawing;
    const last = spotsOf(roads).pop();
    this.#selected = last && isFreeEnd(roads, last) ? last : undefined;
    this.#purpose = 'select';
  }

  #select(spot: Spot | undefined, purpose: Purpose = 'select'): void {
    this.#selected = spot;
    this.#purpose = purpose;
    this.#show();
  }

  #onPress(spot: Spot): void {
    const edit = this.#edit;
    if (this.#purpose === 'select') return this.#select(spot);
    const { junctions } = this.#drawing;
    if (!canJoin(edit, spot, junctions))
      return this.#refuse(
        t(
          junctions
            ? 'Choose the end of a road, or click on the road itself.'
            : 'Roads can meet only at a free end, until you turn on junctions.',
        ),
      );
    const { roads, selected } = withPoint(edit, edit.roads[spot.road][spot.index]);
    // A road that has been joined is finished, so the next click on the ground must not bend it.
    this.#apply({ roads, selected: this.#purpose === 'join' ? undefined : selected });
  }

  #refuse(message: string): void {
    this.#faults.replaceChildren(create('li', message));
    this.#faults.scrollIntoView({ block: 'center' });
  }

  #attempt(job: () => Promise<void>): void {
    job().catch((error: unknown): void => {
      this.#showSettings();
      this.#refuse(messageOf(error));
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
    this.#hooks.onEdit();
    this.#show();
  }

  #apply({ roads, selected }: Edit, amends?: boolean): void {
    const before = this.#drawing;
    // A road goes only when its last point, the selected one, is deleted.
    const deleted = roads.length < before.roads.length ? this.#selected?.road : undefined;
    this.#selected = selected;
    this.#purpose = 'select';
    this.#record(
      { roads, bridges: deleted === undefined ? before.bridges : bridgesWithout(before.bridges, deleted) },
      amends,
    );
  }

  /** Undoes a step with -1, and redoes one with 1. */
  #travel(by: -1 | 1): void {
    if (!this.#work.history.canMove(by)) return;
    this.#handles.stopDrag();
    this.#work.history.move(by);
    this.#hooks.onEdit();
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
    if (event.target instanceof HTMLInputElement || (event.target instanceof HTMLSelectElement && !isCommand)) return;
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
    const slot: { look: string; value?: Texture; isMissing?: boolean } = (this.#texture = { look });
    this.#attempt(async (): Promise<void> => {
      slot.isMissing = await isPictureMissing(this.#drawing);
      slot.value = await roadTexture(this.#drawing);
      this.#show();
    });
  }

  #prompt(): Phrase {
    const { junctions } = this.#drawing;
    if (this.#purpose === 'join')
      return junctions ? 'Click the end or the road to join.' : 'Click the free end to join.';
    if (this.#selected) return 'Click to add a point, and drag to move one.';
    if (!this.#drawing.roads.length) return 'Click the ground to start a road.';
    if (this.#purpose !== 'start') return 'Click a point to select it, or the ground to start another road.';
    return junctions
      ? 'Click the ground, a road or an end, to start another road.'
      : 'Click the ground, or a free end, to start another road.';
  }

  #show(): void {
    const { layer } = this.#viewer;
    const { history, landscape } = this.#work;
    if (!layer || this.#closing.signal.aborted) return;
    const { sketch, fault } = (this.#made = makeRoads(landscape.terrain, this.#drawing));
    const problems = [...(fault ? [fault] : []), ...sketch.problems];
    // Each missing junction is marked, even if the card has no room to name it.
    const marked = problems.filter(({ code }, i) => i < MAX_PROBLEMS || NETWORK_PROBLEMS.has(code));
    const markers = marked.flatMap(({ position }) => {
      const z = position ? landscape.terrain.heightAt(position.x, position.y) : NaN;
      return position && !Number.isNaN(z) ? layer.addPoints([position.x, position.y, z], PROBLEM_MARKER) : [];
    });
    this.#updateTexture();
    // The new overlays are added before the old are removed, so that their shaders stay compiled.
    const drawn = [drawRoads(layer, sketch, this.#texture.value), ...markers];
    for (const overlay of this.#drawn) overlay.remove();
    this.#drawn = drawn;
    this.#handles.show(
      landscape.terrain,
      this.#edit,
      sketch.crossings.map(({ position }) => position),
    );
    this.#crossings.show(this.#drawing, sketch.crossings);
    const facts = sketch.length
      ? t(
          '{} of road. Its OpenDRIVE surface is within {} cm of the ground.',
          distance(sketch.length),
          Math.ceil(100 * sketch.error.max),
        )
      : '';
    const picture =
      this.#texture.isMissing && t('This browser does not have the chosen texture, so the usual one is shown.');
    const junctions = sketch.junctionCount ? t('Junctions: {}.', sketch.junctionCount) : '';
    const notes = [this.#hooks.note, t(this.#prompt()), facts, junctions, landscape.note, picture];
    this.#status.textContent = notes.filter(Boolean).join(' ');
    this.#faults.replaceChildren(...listed(problems).map((text) => create('li', text)));
    const { undo, redo, remove, loop, join, fresh, save, done } = this.#buttons;
    undo.disabled = !history.canMove(-1);
    redo.disabled = !history.canMove(1);
    remove.disabled = !this.#selected;
    loop.disabled = !withLoop(this.#edit);
    join.disabled =
      !this.#selected ||
      !spotsOf(this.#drawing.roads).some((spot) => canJoin(this.#edit, spot, this.#drawing.junctions));
    fresh.disabled = !this.#drawing.roads.length;
    save.disabled = done.disabled = !!fault || !sketch.length;
    this.#showSettings();
  }

  onClick({ point }: { point: Point | null }): void {
    if (point && !Number.isNaN(this.#work.landscape.terrain.heightAt(point.x, point.y)))
      this.#apply(withPoint(this.#edit, rounded(point)));
    else this.#refuse(t('That spot is off the terrain.'));
  }

  /** Takes back one thing: a drag, or else the wait for an end, or else the selection. */
  onEscape(): boolean {
    if (this.#handles.stopDrag()) {
      this.#takeBackDrag?.();
      this.#hooks.onEdit();
      this.#show();
    } else if (this.#purpose !== 'select') this.#select(this.#selected);
    else if (this.#selected) this.#select(undefined);
    else return false;
    return true;
  }

  close(): void {
    this.#hooks.onClose();
  }

  dispose(): void {
    this.#closing.abort();
    this.#handles.dispose();
    this.#texture.value?.dispose();
    for (const overlay of this.#drawn) overlay.remove();
  }
}
