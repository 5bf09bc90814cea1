// Records what each vertex and instance of a glTF belongs to, as a row of a table of EXT_structural_metadata.
import { type Document, Node, type Primitive } from '@gltf-transform/core';
import { EXTMeshFeatures, EXTStructuralMetadata, type PropertyTable } from '@gltf-transform/extensions';
import { encode, Pieces } from '../core/pieces.ts';
import type { Facts, Source } from '../surfaces/chunks.ts';
import { InstanceFeatures } from './instance-features.ts';

const NONE: Facts = { key: 0, kind: '', road: '', section: 0, lane: 0, id: '', type: '' };
const NUMBERS = [
  ['key', 'UINT32'],
  ['section', 'UINT32'],
  ['lane', 'INT32'],
] as const;
const TEXTS = ['kind', 'road', 'id', 'type'] as const;

/** A feature id is a row of the table. Row 0 is for what has no key. */
export class FeatureTable {
  readonly #document: Document;
  readonly #rows: Map<number, number> = new Map([[0, 0]]);
  readonly #users: { user: Primitive | Node; count: number }[] = [];

  /** The keys up to `fixedKeys` are their own ids. */
  constructor(document: Document, fixedKeys: number) {
    this.#document = document;
    for (let key = 1; key <= fixedKeys; key++) this.#rows.set(key, key);
  }

  /**
   * Gives the keys' feature ids as floats, since glTF has no attributes of 32-bit integers. The `user` is
   * the primitive whose vertices have the keys, or the node whose instances do.
   */
  idsOf(keys: Uint32Array, user: Primitive | Node): Float32Array<ArrayBuffer> {
    const ids = new Float32Array(keys.length);
    const seen = new Set<number>();
    for (let i = 0, row = 0; i < keys.length; i++) {
      if (!i || keys[i] !== keys[i - 1]) {
        row = this.#rows.get(keys[i]) ?? this.#rows.size;
        this.#rows.set(keys[i], row);
        if (row) seen.add(row);
      }
      ids[i] = row;
    }
    if (seen.size) this.#users.push({ user, count: seen.size });
    return ids;
  }

  #createTable(facts: Facts[]): PropertyTable {
    const extension = this.#document.createExtension(EXTStructuralMetadata);
    const kind = extension.createClass();
    const table = extension.createPropertyTable().setClass('feature').setCount(facts.length);
    for (const [name, type] of NUMBERS) {
      const { buffer } = Int32Array.from(facts, (row) => row[name]);
      kind.setProperty(name, extension.createClassProperty().setType('SCALAR').setComponentType(type));
      table.setProperty(name, extension.createPropertyTableProperty().setValues(new Uint8Array(buffer)));
    }
    for (const name of TEXTS) {
      const text = new Pieces();
      const ends = new Uint32Array(facts.length + 1);
      for (const [i, { [name]: value }] of facts.entries()) {
        text.text(value);
        const isAscii = /^[ -~]*$/.test(value);
        ends[i + 1] = ends[i] + (isAscii ? value.length : encode(value).length);
      }
      if (!ends[facts.length]) continue; // glTF allows no empty buffer view.
      kind.setProperty(name, extension.createClassProperty().setType('STRING'));
      table.setProperty(
        name,
        extension.createPropertyTableProperty().setValues(text.join()).setStringOffsets(new Uint8Array(ends.buffer)),
      );
    }
    const schema = extension.createSchema().setId('laneway').setClass('feature', kind);
    this.#document
      .getRoot()
      .setExtension(
        'EXT_structural_metadata',
        extension.createStructuralMetadata().setSchema(schema).addPropertyTable(table),
      );
    return table;
  }

  /** Writes the table, and ties each user to it. Call it once, after the last `idsOf`. */
  finish(source: Source): void {
    if (this.#rows.size === 1) return;
    const table = this.#createTable([NONE, ...source.facts([...this.#rows.keys()].slice(1))]);
    for (const { user, count } of this.#users) {
      if (user instanceof Node) {
        this.#document.createExtension(InstanceFeatures).featureCounts.set(user, count);
        continue;
      }
      const extension = this.#document.createExtension(EXTMeshFeatures);
      const id = extension
        .createFeatureID()
        .setAttribute(0)
        .setFeatureCount(count)
        .setNullFeatureID(0)
        .setPropertyTable(table);
      user.setExtension('EXT_mesh_features', extension.createFeatures().addFeatureID(id));
    }
  }
}
