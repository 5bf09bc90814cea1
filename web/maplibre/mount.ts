// Keeps a custom layer in a street map's style. MapLibre drops such layers with each new style, and with a lost context.
import type { CustomLayerInterface, CustomRenderMethod, Map as MapLibreMap, Subscription } from 'maplibre-gl';

export type MountOptions = {
  id: string;
  before: string | undefined;
  render: CustomRenderMethod;
  /** This is called when the user has removed the layer or the whole street map, through MapLibre. */
  onRemoved: () => void;
};

/** Adds the layer as soon as the style has loaded. Gives a function that takes it out for good. */
export function mount(street: MapLibreMap, { id, before, render, onRemoved }: MountOptions): () => void {
  let isLeaving = false;
  const layer: CustomLayerInterface = {
    id,
    type: 'custom',
    renderingMode: '3d',
    render,
    onRemove(): void {
      // A lost context removes the layer too, and says so straight afterwards.
      isLeaving = true;
      queueMicrotask((): unknown => isLeaving && onRemoved());
    },
  };
  const add = (): void => {
    if (isLeaving) return;
    const next = before && street.getLayer(before) ? before : undefined;
    // A style that is changed in place keeps the layer, but may put its own layers over it.
    if (street.getLayer(id)) street.moveLayer(id, next);
    else street.addLayer(layer, next);
  };
  const subscriptions: Subscription[] = [
    street.on('style.load', add),
    street.on('webglcontextlost', (): void => void (isLeaving = false)),
    street.on('remove', onRemoved),
  ];
  // There is no style to give until it has loaded. `isStyleLoaded` would wait for its tiles too.
  if (street.getStyle() as unknown) add();
  return (): void => {
    for (const subscription of subscriptions) subscription.unsubscribe();
    if (!isLeaving && street.getLayer(id)) street.removeLayer(id);
    isLeaving = false;
  };
}
