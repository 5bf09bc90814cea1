// The engine's messages in Simplified Chinese. docs/diagnostics.md says how to add one.
import { ARGUMENTS } from './chinese-arguments.ts';
import { DIAGNOSTICS } from './chinese-diagnostics.ts';
import { FOREIGN } from './chinese-foreign.ts';
import { GEOREFERENCE } from './chinese-georeference.ts';
import { LOADING } from './chinese-loading.ts';
import { NAVIGATION } from './chinese-navigation.ts';
import { RECORDINGS } from './chinese-recordings.ts';
import { SCENARIOS } from './chinese-scenarios.ts';
import { STAGING } from './chinese-staging.ts';
import { TOOLS } from './chinese-tools.ts';
import { TRACES } from './chinese-traces.ts';
import { ASAM } from './chinese-asam.ts';
import { VALIDITY } from './chinese-validity.ts';
import { LINKS } from './chinese-links.ts';
import { QUALITY } from './chinese-quality.ts';
import { EDITS } from './chinese-edits.ts';
import { COMPARING } from './chinese-comparing.ts';
import { DOCUMENT } from './chinese-document.ts';
import { LOOK } from './chinese-look.ts';
import { SIGNS } from './chinese-signs.ts';
import { STRUCTURES } from './chinese-structures.ts';
import { VEHICLES } from './chinese-vehicles.ts';
import { STREET_MAPS } from './chinese-street-maps.ts';
import { type Dictionary, translatorOf } from './templates.ts';

/** Each of these templates stands in Laneway's source. */
export const OWN: Dictionary = {
  ...ARGUMENTS,
  ...DIAGNOSTICS,
  ...GEOREFERENCE,
  ...LOADING,
  ...NAVIGATION,
  ...STAGING,
  ...TOOLS,
  ...TRACES,
  ...RECORDINGS,
  ...SCENARIOS,
  ...ASAM,
  ...VALIDITY,
  ...LINKS,
  ...QUALITY,
  ...EDITS,
  ...COMPARING,
  ...DOCUMENT,
  ...LOOK,
  ...SIGNS,
  ...STRUCTURES,
  ...VEHICLES,
  ...STREET_MAPS,
};

export const toChinese: (message: string) => string | undefined = translatorOf({ ...OWN, ...FOREIGN });
