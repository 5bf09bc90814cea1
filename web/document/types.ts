import type { LaneAddress, Limits, Point } from '../core/index.ts';
import type { Checking } from './check-types.ts';
import type { MapEdits } from './edit-types.ts';
import type { Fixing } from './fix-types.ts';

export type DocumentOptions = {
  /** These are as for `loadMap`. An edit may not take the file past `bytes` either. */
  limits?: Partial<Limits>;
  signal?: AbortSignal;
};

/** This describes an element as it was when it was asked for. */
export type DocumentElement = {
  name: string;
  /** Its steps have positions, and only where siblings share the name. */
  xpath: string;
  /** Its start tag begins on this line, counted from 1. */
  line: number;
  /** These are in the order of the file, with their references resolved. */
  attributes: Record<string, string>;
  /** This is the content of an element that has no children, without white space at its ends. */
  text: string;
};

/**
 * These read and edit any element. An `xpath` has child steps only, each with at most one predicate, which is a position or an
 * attribute's value: `/OpenDRIVE/road[@id="7"]/lanes/laneSection[2]`. A step takes its first match. Where nothing is at the path,
 * a reader gives null and an edit throws `unknown-element`.
 */
export interface ElementEdits {
  element(xpath: string): DocumentElement | null;
  /** Gives the children of an element, or only those of one name. */
  children(xpath: string, name?: string): DocumentElement[];
  /** Gives the `<lane>` that describes a lane. */
  laneElement(address: Required<Pick<LaneAddress, 'road' | 'lane' | 's'>>): DocumentElement | null;
  /** Gives the element's XML as it is written, with both its tags. */
  xmlOf(xpath: string): string | null;
  /** Gives the place of an element on the map, or null if it has none. */
  positionOf(xpath: string): Point | null;

  setAttribute(xpath: string, name: string, value: string | number): void;
  removeAttribute(xpath: string, name: string): void;
  /**
   * Adds one element as a child, and indents it. It goes before the child at `position`, counted from 0. By default it goes
   * where the standard's order of elements, and its s, put it.
   */
  addElement(parentXpath: string, xml: string, position?: number): void;
  removeElement(xpath: string): void;
  /** Puts other XML in an element's place, as it is typed but for its line ends. An error's line counts in the whole file. */
  replaceElement(xpath: string, xml: string): void;
}

/**
 * This is a map's file as it was written. An edit changes only its own span, and follows the file's encoding, line ends and
 * indentation. One that fails throws a `LanewayError`, and changes nothing. To see or query the result, load what `save` gives.
 */
export interface MapDocument extends ElementEdits, MapEdits, Checking, Fixing {
  /** Gives the XML, byte for byte as it came, apart from what was edited. A gzipped file comes back inflated. */
  save(): Uint8Array<ArrayBuffer>;
  /** This is 0 as the file was opened, and new after each edit. An undo gives back the number that the earlier text had. */
  readonly revision: number;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  /** Returns false if there is nothing to undo. */
  undo(): boolean;
  /** Returns false if there is nothing to redo. */
  redo(): boolean;
  /** Makes the function's edits one step to undo. If it throws, they are all taken back. It must not be asynchronous. */
  transaction<Result>(edits: () => Result): Result;
  /** Frees its memory. */
  dispose(): void;
}
