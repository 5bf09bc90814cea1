// XML that the user has typed, until it is in the document. It outlasts the panel, and is kept with the work on the map.
import { LanewayError } from 'laneway';
import type { MapDocument } from 'laneway/document';
import { t } from './chinese.ts';
import type { Editing } from './editing.ts';
import { pathById } from './selection.ts';

/** `text` is to replace the element that had the XML `original`. Where that has an id, it is found by it. */
export type Typed = { xpath: string; name: string; id?: string; original: string; text: string };
/** `line` counts from 1 in the typed text. */
export type Fault = { error: unknown; line?: number; isConflict?: boolean };

/** Typed XML is applied when typing has paused for this long. */
const PAUSE_MS = 600;
const NAME = /^[\p{L}\p{N}_:.-]+$/u;
const PATH = /^\/OpenDRIVE\/[\p{L}\p{N}_:.-]+(\[[1-9]\d{0,8}\])?$/u;

/** Gives an element's XML with the line ends that the editor uses. */
export const xmlAt = (document: MapDocument, xpath: string): string | undefined =>
  document.xmlOf(xpath)?.replaceAll(/\r\n?/g, '\n');

/** Checks a value from a link. */
export function checkedTyped(value: unknown): Typed | undefined {
  if (value === undefined) return undefined;
  const { xpath, name, id, original, text } = Object(value) as Typed;
  if ([xpath, name, id ?? '', original, text].some((part) => typeof part !== 'string'))
    throw new Error(t('The saved XML is damaged.'));
  if (!PATH.test(xpath) || !NAME.test(name) || id?.includes('\0')) throw new Error(t('The saved XML is damaged.'));
  return { xpath, name, id, original, text };
}

export class TypedXml {
  typed?: Typed;
  /** This says why `typed` is not applied. */
  fault?: Fault;
  /** It is called when either has changed, except by `type`. */
  onChange?: () => void;
  readonly #editing: Editing;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(editing: Editing) {
    this.#editing = editing;
  }

  /** Takes the editor's text for the element at a path. */
  type(xpath: string, text: string): void {
    const { document } = this.#editing;
    const element = this.typed ? undefined : document?.element(xpath);
    if (this.typed) this.typed = { ...this.typed, text };
    else if (document && element)
      this.typed = {
        xpath,
        name: element.name,
        id: element.attributes.id,
        original: xmlAt(document, xpath) ?? '',
        text,
      };
    this.hold();
    this.#timer = setTimeout((): void => this.apply(), PAUSE_MS);
  }

  /** Stops the wait for a pause. */
  hold(): void {
    clearTimeout(this.#timer);
  }

  set(typed?: Typed, fault?: Fault): void {
    this.hold();
    this.typed = typed;
    this.fault = fault;
    this.onChange?.();
  }

  /** The typed text would start on this line of the file. */
  get firstLine(): number | undefined {
    const { document } = this.#editing;
    const xpath = document && this.typed && this.#pathOf(document, this.typed);
    return xpath ? document.element(xpath)?.line : undefined;
  }

  /** Other edits may have moved the element since the typing began. */
  #pathOf(document: MapDocument, { xpath, name, id }: Typed): string | undefined {
    const element = document.element(xpath);
    if (element && element.attributes.id === id) return element.xpath;
    return id === undefined ? undefined : pathById(document, name, id);
  }

  /** Unless `isForced`, it does not overwrite other edits of the same element. */
  apply(isForced: boolean = false): void {
    const { typed } = this;
    const { document } = this.#editing;
    this.hold();
    if (!typed || !document) return;
    let line = 1;
    try {
      const xpath = this.#pathOf(document, typed);
      if (!xpath) throw new Error(t('This element is no longer in the file.'));
      if (!isForced && xmlAt(document, xpath) !== typed.original)
        return this.set(typed, {
          error: t('Another edit has changed this element since you typed.'),
          isConflict: true,
        });
      line = document.element(xpath)?.line ?? line;
      const showing = this.#editing.change((): void => {
        if (typed.text !== xmlAt(document, xpath)) document.replaceElement(xpath, typed.text);
      });
      this.set();
      showing.catch((error: unknown): void => this.set({ ...typed, text: this.typed?.text ?? typed.text }, { error }));
    } catch (error) {
      this.set(typed, { error, line: error instanceof LanewayError && error.line ? error.line - line + 1 : undefined });
    }
  }
}
