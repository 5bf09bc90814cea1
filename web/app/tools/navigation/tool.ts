// Finds walking paths on a navigation mesh. The path and the obstacles stay on the map when the card closes.
import type { Overlay } from 'laneway/three';
import { showNotice } from '../../shell/notice.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { drawResults } from './drawing.ts';
import { failureText, outcomeText } from './messages.ts';
import { NavigationPanel } from './panel.ts';
import { type Stored, storedOf } from './stored.ts';
import { Walk, type WalkHooks } from './walk.ts';

class Walking implements Tool {
  readonly #shell: Shell;
  #walk?: Walk;
  #panel?: NavigationPanel;
  #drawn: Overlay[] = [];

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  #begin(stored?: Stored): Walk {
    const { viewer, requireMap } = this.#shell;
    const hooks: WalkHooks = {
      map: () => requireMap().map,
      centreOfView: () => viewer.getCamera()?.target ?? requireMap().map.bounds.min,
      onChange: (): void => this.#show(),
      onProgress: (): void => this.#panel?.showStatus(),
    };
    this.#walk?.release();
    const walk = (this.#walk = new Walk(hooks, stored));
    walk.update();
    return walk;
  }

  #forget(): void {
    this.#walk?.release();
    this.#walk = undefined;
    this.#show();
  }

  #show(): void {
    const shell = this.#shell;
    const walk = this.#walk;
    const before = this.#drawn;
    this.#drawn = walk ? drawResults(shell.requireMap().layer, walk) : [];
    for (const overlay of before) overlay.remove();
    shell.showResult(!!walk?.hasResult);
    shell.noteChange();
    if (this.#panel) this.#panel.show();
    else if (walk && walk.progress === undefined) this.#settleUnseen(walk);
  }

  /** Without the card, a mesh that serves no result is freed, and a notice says if there is no path. */
  #settleUnseen(walk: Walk): void {
    const problem = failureText(walk) || (walk.outcome?.kind !== 'complete' && outcomeText(walk));
    if (problem) showNotice(t('Walking paths: {}', problem));
    if (!walk.hasResult) this.#forget();
  }

  open(): void {
    const shell = this.#shell;
    const onClear = (): void => {
      shell.closeCard();
      this.#forget();
      this.open();
    };
    const onClose = (): void => {
      this.#panel = undefined;
      if (!this.#walk?.hasResult && this.#walk?.progress === undefined) this.#forget();
    };
    shell.showCard(() => (this.#panel = new NavigationPanel(shell, this.#walk ?? this.#begin(), { onClear, onClose })));
  }

  onMap(isReload: boolean): void {
    if (!isReload) return this.#forget();
    this.#walk?.release();
    this.#walk?.update();
  }

  save(): Stored | undefined {
    return this.#walk?.save();
  }

  restore(saved: unknown): void {
    const stored = storedOf(saved);
    if (this.#panel) this.#shell.closeCard();
    this.#begin(stored);
  }
}

export function createTool(shell: Shell): Tool {
  return new Walking(shell);
}
