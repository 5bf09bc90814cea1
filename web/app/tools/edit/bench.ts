// What the parts of the edit panel share.
import type { MapDocument } from 'laneway/document';
import type { ViewerEventDetails } from 'laneway/element';
import { create } from '../../shell/dom.ts';
import { numberInput } from '../../shell/kit/fields.ts';
import type { Shell } from '../../shell/tool.ts';
import { t } from './chinese.ts';

export type MapClick = ViewerEventDetails['mapclick'];

export type Bench = {
  shell: Shell;
  /** Makes edits as one step, and reports `done` or the failure. `onShown` is called once they are in the picture. */
  edit: (
    done: string | (() => string),
    edits: (document: MapDocument) => void,
    onShown?: (document: MapDocument) => void,
  ) => void;
  /** Runs a job that only reads the document, once that is open. */
  read: (job: (document: MapDocument) => void) => void;
  /** Asks for a click on the map. If `take` returns false, the click was of no use, and the question stays. */
  pick: (prompt: string, take: (click: MapClick) => boolean) => void;
  /** Shows an element's attributes and XML. */
  focus: (xpath: string) => void;
};

/** A part of the panel that draws on the map. */
export type Part = { element: HTMLElement; draw: () => void; erase: () => void };

export const RANGE_LINE = { color: '#d55e00', width: 0.5, minPixels: 5 };

/** Gives a length for a field, to the millimetre. */
export const rounded = (metres: number): number => Number(metres.toFixed(3));

export type NumberField = { label: HTMLLabelElement; input: HTMLInputElement; read: () => number };

/** `read` throws a message for the user if the field holds no number. */
export function numberField(text: string, value?: number): NumberField {
  const input = numberInput(value);
  const read = (): number => {
    if (Number.isNaN(input.valueAsNumber)) throw new Error(t('{} needs a number.', text));
    return input.valueAsNumber;
  };
  return { label: create('label', text, input), input, read };
}
