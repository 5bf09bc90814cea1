// Writes EXT_instance_features, which glTF-Transform does not have.
import { Extension, type Node, type WriterContext } from '@gltf-transform/core';

const NAME = 'EXT_instance_features';

/** The ids are in the attribute `_FEATURE_ID_0` of a node's instances, and are rows of the file's only table. */
export class InstanceFeatures extends Extension {
  static override readonly EXTENSION_NAME: string = NAME;
  override readonly extensionName: string = NAME;
  /** Each instanced node has this many different ids, apart from 0. */
  readonly featureCounts: Map<Node, number> = new Map();

  /** Laneway reads no glTF. */
  override read(): this {
    return this;
  }

  override write({ jsonDoc, nodeIndexMap }: WriterContext): this {
    for (const [node, index] of nodeIndexMap) {
      const featureCount = this.featureCounts.get(node);
      const written = jsonDoc.json.nodes?.[index];
      if (!featureCount || !written) continue;
      const featureIds = [{ featureCount, nullFeatureId: 0, attribute: 0, propertyTable: 0 }];
      written.extensions = { ...written.extensions, [NAME]: { featureIds } };
    }
    return this;
  }
}
