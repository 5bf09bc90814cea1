// What a layer reads of a brand. web/brand makes these.
import type { Color, ColorRepresentation, IUniform } from 'three';
import type { TileMaterial } from '../core/boundary.generated.ts';
import type { LaneColors, Theme } from './palette.ts';

/** A style sets these members of the layer's materials. */
export type StyledMaterials = {
  uniforms: Record<'accent' | 'glazing' | 'litWindow', IUniform<Color>> & {
    palette: IUniform<Float32Array>;
  };
  outlinePixels: number;
};

/** This much of a style decides which of a brand's colours the materials take. */
export type ColorChoice = { theme: Theme; laneColors: LaneColors; accent: ColorRepresentation | null };

type Colors<Name extends string> = Record<Name, string>;

/** These are all the values that a layer draws with in one theme. */
export type LayerLook = {
  /** Highlights, the selection's outline and the glow of the ego's lane take this colour. */
  accent: string;
  /** With `null`, the ego is near white in the element, and has the accent's colour in your own scene. */
  ego: string | null;
  /** These are the lanes, the road marks and the objects. */
  materials: Colors<TileMaterial>;
  /** These take the place of the lanes' materials while `laneColors` is `types`. */
  laneTypes: Partial<Colors<TileMaterial>>;
  /** With a `lampLens` of `null`, the glass of street lamps is not lit. */
  scenery: Colors<
    'ground' | 'haze' | 'sky' | 'glazing' | 'litWindow' | 'bank' | 'shadow' | 'verge' | 'lampPool' | 'lampHalo'
  > & { lampLens: string | null };
  /** These plates show the states of lights on the road. */
  stopPlates: Colors<'ink' | 'stop' | 'wait' | 'go' | 'bar' | 'off'>;
  /** These are the halos of lit traffic lights. */
  signalGlow: Colors<'red' | 'yellow' | 'green'>;
  /** An actor without a colour of its own takes that of its kind. */
  actors: Colors<'car' | 'van' | 'truck' | 'bus' | 'motorcycle' | 'cyclist' | 'pedestrian' | 'other'>;
  /** These are the parts and lamps of the stock models, and their highlights. */
  vehicles: Colors<
    | 'glass'
    | 'trim'
    | 'tyre'
    | 'rim'
    | 'skin'
    | 'panel'
    | 'cloth'
    | 'headlamp'
    | 'tailLamp'
    | 'brakeLamp'
    | 'indicator'
    | 'reversingLamp'
    | 'litHeadlamp'
    | 'litTailLamp'
    | 'litBrakeLamp'
    | 'litIndicator'
    | 'litReversingLamp'
    | 'warning'
    | 'stale'
    | 'shade'
    | 'sky'
    | 'daylight'
  >;
  /** This lights the objects that you add. */
  objectLight: Colors<'sun' | 'sky' | 'ground'>;
  /** On a highlight's colour, a label takes whichever of `lightText` and `darkText` stands out more. */
  labels: Colors<'text' | 'background' | 'border' | 'lightText' | 'darkText'>;
  /** Each is from 0 to 1. */
  opacities: Record<
    'shadow' | 'verge' | 'lampPool' | 'lampHalo' | 'signalGlow' | 'vehicleShadow' | 'vehicleCastShadow' | 'route',
    number
  >;
  /** Pixels are CSS pixels. A line is never narrower than its `Pixels`. */
  widths: Record<
    'markScale' | 'markPixels' | 'routeMetres' | 'routePixels' | 'outlinePixels' | 'signalGlowScale',
    number
  >;
  /** `family` is a list as in CSS. */
  font: { family: string; labelWeight: number; labelPixels: number };
};

/** `resolveBrand` of `laneway/brand` gives this. */
export type LayerBrand = {
  readonly looks: Readonly<Record<Theme, LayerLook>>;
  /**
   * Writes what the first frame needs over the usual values. It is here to keep its code out of the first download.
   * @internal
   */
  paintLayer(style: ColorChoice, materials: StyledMaterials): void;
};
