import { Accessor, type Document, type GLTF, type TypedArray } from '@gltf-transform/core';

/**
 * This accessor is never changed. glTF-Transform's writer asks these four things for every vertex, and looking each
 * up in its graph took a third of an export.
 */
export class FixedAccessor extends Accessor {
  readonly #array: TypedArray;
  readonly #elementSize: number;
  readonly #componentType: GLTF.AccessorComponentType;

  constructor(document: Document, type: GLTF.AccessorType, array: TypedArray) {
    super(document.getGraph());
    this.#array = array;
    this.setType(type).setArray(array).setBuffer(document.getRoot().listBuffers()[0]);
    this.#elementSize = super.getElementSize();
    this.#componentType = super.getComponentType();
  }

  override getArray(): TypedArray {
    return this.#array;
  }

  override getElementSize(): number {
    return this.#elementSize;
  }

  override getComponentSize(): number {
    return this.#array.BYTES_PER_ELEMENT;
  }

  override getComponentType(): GLTF.AccessorComponentType {
    return this.#componentType;
  }
}
