// The document's wasm module. Each document is an instance of its own, so `dispose` frees all of it.
import documentWasm from 'laneway:wasm/document';
import { invalidArgument } from '../core/arguments.ts';
import type { Pointer } from '../core/instance.ts';
import { type SideModule, sideModule } from '../core/side-module.ts';
import type { Exports, Wasm } from './boundary.generated.ts';

export const createInstance: SideModule<Exports> = sideModule<Exports>(documentWasm, 1);

/** A document in its instance. It can be spread into the arguments of a call. */
export type Held = { wasm: Wasm; document: Pointer<'xodr_document'> };
/** Gives the document, or throws if it has been disposed. */
export type Holder = () => Held;

/** Checks a string that goes to C, where a NUL would end it unnoticed. */
export function textOf(name: string, value: unknown): string {
  if (typeof value !== 'string' || value.includes('\0'))
    throw invalidArgument(name, 'a string without NUL characters', value);
  return value;
}
