// The controllers that the playground offers to start from. `laneway run` takes the same files.
import adaptiveCruise from '../../../../examples/controllers/adaptive-cruise.js?raw';
import emergencyBraking from '../../../../examples/controllers/emergency-braking.js?raw';
import laneKeeping from '../../../../examples/controllers/lane-keeping.js?raw';
import overtaking from '../../../../examples/controllers/overtaking.js?raw';
import routeFollowing from '../../../../examples/controllers/route-following.js?raw';
import townDriver from '../../../../examples/controllers/town-driver.js?raw';

export const PRESETS = {
  'Lane keeping': { vehicles: 0, code: laneKeeping },
  'Adaptive cruise': { vehicles: 30, code: adaptiveCruise },
  'Following a route': { vehicles: 0, code: routeFollowing },
  'Town driver': { vehicles: 30, code: townDriver },
  Overtaking: { vehicles: 15, code: overtaking },
  'Emergency braking': { vehicles: 0, code: emergencyBraking },
};

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

/** This example only holds the speed that a scenario starts it with, so it cannot drive a trip. */
export const SCENARIO_PRESET: PresetName = 'Emergency braking';

/** Gives the example whose whole code this is. */
export const presetOf = (code: string): PresetName | undefined =>
  PRESET_NAMES.find((name) => PRESETS[name].code === code);
