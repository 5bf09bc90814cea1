// Tells its listeners whenever the state that a link would hold may have changed.
import type { LanewayViewer } from 'laneway/element';

export class Changes {
  readonly #listeners: (() => void)[] = [];

  constructor(viewer: LanewayViewer) {
    for (const name of ['camerachange', 'select', 'mapclick', 'load']) viewer.addEventListener(name, this.note);
    for (const name of ['input', 'change', 'click', 'keyup']) addEventListener(name, this.note);
  }

  readonly note = (): void => {
    for (const listener of this.#listeners) listener();
  };

  readonly listen = (listener: () => void): void => void this.#listeners.push(listener);

  /** The listener is called once nothing has changed for this many milliseconds. */
  whenQuiet(milliseconds: number, listener: () => void): void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    this.listen((): void => {
      clearTimeout(timer);
      timer = setTimeout(listener, milliseconds);
    });
  }
}
