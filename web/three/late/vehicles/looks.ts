// Every colour, strength and font of the vehicles and their labels.
import type { Theme } from '../../palette.ts';
import type { Tone } from './model.ts';

type Themed<Value> = Readonly<Record<Theme, Value>>;

const both = <Value>(light: Value, dark: Value = light): Themed<Value> => ({ light, dark });

/** The tones that are missing here come from the actor or its model, and `lead` is the style's accent. */
export const VEHICLE_LOOKS = {
  tones: {
    glass: both('#1b2533', '#111823'),
    trim: both('#2b3038'),
    tyre: both('#1d1f23'),
    rim: both('#cfd4db'),
    skin: both('#d9c3b0'),
    panel: both('#eef1f5', '#d5dae2'),
    cloth: both('#465268', '#66748e'),
    headlamp: both('#e6edf5'),
    tailLamp: both('#7d1820'),
    brakeLamp: both('#4a161c'),
    indicator: both('#5e5a58'),
    reversingLamp: both('#7b828c'),
    litHeadlamp: both('#fff8e6'),
    litTailLamp: both('#ff2a22'),
    litBrakeLamp: both('#ff2a22'),
    litIndicator: both('#ffae00'),
    litReversingLamp: both('#ffffff'),
    warning: both('#e5322d', '#ff4a40'),
    stale: both('#8a9099'),
    shade: both('#080d16', '#000000'),
    /** Paint and glass mirror this. */
    sky: both('#e8f1ff', '#7888a8'),
    /** This tints all light that falls on a vehicle. */
    daylight: both('#ffffff', '#c4ccde'),
  } satisfies Partial<Record<Tone, Themed<string>>>,
  /** These are the shadow's opacities: below a vehicle, and where the sun casts it. */
  shadow: both([0.6, 0.32], [0.7, 0]),
  /** Added objects are lit by the sun, and by the sky and the ground about them. */
  light: { sun: both('#ffffff', '#aab6d2'), sky: both('#ffffff', '#b8c2d8'), ground: both('#c4c4c4', '#70768a') },
  label: {
    font: { weight: 600, pixels: 13, family: 'system-ui, sans-serif' },
    text: both('#1b222c', '#f2f5f9'),
    background: both('#ffffff', '#252d39'),
    border: both('#8e98a6', '#6a7688'),
    /** The text on a highlight's colour is whichever of these stands out more. */
    onHighlight: ['#ffffff', '#0b1118'],
  },
};
