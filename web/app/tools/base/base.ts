// The base that the map stands on, from the user's choice to what is drawn.
import type { Georeference } from 'laneway/geo';
import type { Shell } from '../../shell/tool.ts';
import { forgetFile, keepFile, keptFile } from '../../shell/works/kept-files.ts';
import { BaseLayer, type Status } from './base-layer.ts';
import { t } from './chinese.ts';
import type { Source } from './source.ts';
import { type Choice, type FileChoice, isAllowed, noteAllowed, type ServerChoice } from './stored.ts';
import { readTemplate } from './template.ts';
import { serverSource } from './tile-server.ts';

/** A larger file is shown, but the browser is not asked to keep a copy of it. */
const MAX_KEPT_BYTES = 256 * 2 ** 20;

export class Base {
  choice?: Choice;
  /** This is the host of the chosen tiles. */
  host: string = '';
  /** The choice came from a link, and nothing is fetched until the user allows it. */
  isAsking: boolean = false;
  status?: Status;
  /** This says why the choice is not drawn. */
  fault?: unknown;
  readonly #shell: Shell;
  readonly #onChange: () => void;
  #file?: Blob;
  #drawn?: { layer: BaseLayer; mode: string };
  /** Each change counts one up, so that slower work before it is dropped. */
  #turn: number = 0;

  constructor(shell: Shell, onChange: () => void) {
    this.#shell = shell;
    this.#onChange = onChange;
    shell.places.onChange((): void => {
      if (this.#drawn && this.#drawn.mode !== shell.places.mode) void this.redraw();
    });
  }

  /** Throws a message for the user if the map has none. */
  async georeference(): Promise<Georeference> {
    const found = await this.#shell.places.load();
    if (typeof found === 'string') throw new Error(`${t('A base needs a map with a place on the globe.')} ${found}`);
    return found;
  }

  async #sourceOf(choice: Choice, file: Blob | undefined): Promise<Source> {
    const georeference = await this.georeference();
    const { map } = this.#shell.requireMap();
    if ('template' in choice) return serverSource(readTemplate(choice.template), choice.maxZoom, map, georeference);
    if (!file) throw new Error(t('This browser does not have {}. Open that file to see it.', choice.name));
    return (await import('./geotiff-source.ts')).geoTiffSource(file, map, georeference);
  }

  /** Replaces all that is shown. With a source, the base takes the place of the layer's own ground. */
  #set(choice: Choice | undefined, file?: Blob, source?: Source): void {
    const { map, layer } = this.#shell.viewer;
    this.#turn++;
    this.#drawn?.layer.dispose();
    if (source ?? this.#drawn) layer?.setStyle({ ground: !source });
    this.#drawn = this.status = this.fault = undefined;
    this.choice = choice;
    this.#file = file;
    this.host = choice && 'template' in choice ? readTemplate(choice.template).host : '';
    this.isAsking = false;
    const onStatus = (status: Status): void => {
      this.status = status;
      this.#onChange();
    };
    if (source && map && layer)
      this.#drawn = { layer: new BaseLayer(map, layer, source, onStatus), mode: this.#shell.places.mode };
    this.#onChange();
  }

  /** Rejects with a message for the user, and then leaves the present base as it is. */
  async showTiles(choice: ServerChoice): Promise<void> {
    const turn = ++this.#turn;
    const source = await this.#sourceOf(choice, undefined);
    if (turn !== this.#turn) return;
    noteAllowed(choice, this.#shell.requireMap().map);
    this.#forgetFile();
    this.#set(choice, undefined, source);
  }

  /** Rejects as `showTiles` does. */
  async showFile(file: File): Promise<void> {
    const turn = ++this.#turn;
    const credit = this.choice && 'name' in this.choice && this.choice.name === file.name ? this.choice.credit : '';
    const choice: FileChoice = { name: file.name, credit };
    const source = await this.#sourceOf(choice, file);
    if (file.size <= MAX_KEPT_BYTES) choice.key = await keepFile(file);
    if (turn !== this.#turn) return void (choice.key && forgetFile(choice.key));
    this.#forgetFile();
    this.#set(choice, file, source);
  }

  /** Takes a choice from a link or from kept work. Throws if its address is unusable. */
  async restore(choice: Choice): Promise<void> {
    if ('template' in choice) readTemplate(choice.template);
    const turn = ++this.#turn;
    const file = 'name' in choice && choice.key ? await keptFile(choice.key) : undefined;
    if (turn !== this.#turn) return;
    this.#set(choice, file);
    await this.redraw();
  }

  /** Draws the choice afresh on the map that is shown now, or asks first if the user has not allowed that. */
  async redraw(): Promise<void> {
    const { choice } = this;
    const file = this.#file;
    if (!choice) return;
    this.#set(choice, file);
    const turn = this.#turn;
    try {
      const source = await this.#sourceOf(choice, file);
      if (turn !== this.#turn) return;
      if (!('template' in choice) || isAllowed(choice, this.#shell.requireMap().map))
        return this.#set(choice, file, source);
      this.isAsking = true;
    } catch (error) {
      if (turn === this.#turn) this.fault = error;
    }
    this.#onChange();
  }

  setCredit(credit: string): void {
    if (this.choice) this.choice.credit = credit;
    this.#onChange();
  }

  retry(): void {
    this.#drawn?.layer.retry();
  }

  #forgetFile(): void {
    if (this.choice && 'name' in this.choice && this.choice.key) void forgetFile(this.choice.key);
  }

  /** The shell has kept the work on the map before, so its file stays in the browser. */
  leave(): void {
    this.#set(undefined);
  }

  clear(): void {
    noteAllowed(undefined, this.#shell.requireMap().map);
    this.#forgetFile();
    this.#set(undefined);
  }
}
