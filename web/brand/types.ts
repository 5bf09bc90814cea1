// A brand as its owner writes it, and as the layer and the element take it.
import type { LayerBrand, LayerLook, LineOptions, Theme } from '../three/index.ts';

/** Each of these names one of the presets. */
export type PresetName = 'porcelain' | 'dune' | 'neon' | 'contrast';

/** These are all the values that a brand sets in one theme. */
export type BrandLook = LayerLook & {
  /** This is the colour of the element's route. */
  route: string;
  /** These are the colours of a terrain. */
  terrain: Record<'lowland' | 'upland' | 'rock', string>;
  /** These are the HUD and the element's cards. They may be translucent, as `#rrggbbaa`. */
  hud: Record<
    | 'text'
    | 'card'
    | 'warning'
    | 'error'
    | 'shadow'
    | 'button'
    | 'crosshair'
    | 'crosshairEdge'
    | 'statistics'
    | 'statisticsText'
    | 'lampHousing'
    | 'lampOff'
    | 'lampRed'
    | 'lampYellow'
    | 'lampGreen',
    string
  >;
};

/** These are any of a look's values. */
export type BrandValues = {
  [Key in keyof BrandLook]?: BrandLook[Key] extends object ? Partial<BrandLook[Key]> : BrandLook[Key];
};

/** A brand is plain data, all of which is optional. Its own values hold for both themes. */
export type Brand = BrandValues & {
  /** This is the version of the format. */
  version?: 1;
  /** What the brand leaves out comes from this preset. */
  extends?: PresetName;
  /** These values win in the light theme. */
  light?: BrandValues;
  /** These values win in the dark theme. */
  dark?: BrandValues;
};

/** This is a brand that has been checked and completed. Any number of layers, terrains and elements may share it. */
export type ResolvedBrand = Omit<LayerBrand, 'looks'> & {
  /** These are all its values, with colours in hexadecimal. They are frozen. */
  readonly looks: Readonly<Record<Theme, BrandLook>>;
  /** @internal */
  readonly routeLines: Readonly<Record<Theme, LineOptions>>;
  /** @internal */
  styleSheet(): CSSStyleSheet;
};
