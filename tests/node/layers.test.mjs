// The linter's check of the C layers must find each kind of fault.
import { expect, test } from 'vitest';
import { layerFaults } from '../../scripts/layers/c-layers.mjs';

const SOUND = {
  'xodr/include/xodr/xodr.h': '#include <stdint.h>',
  'xodr/src/base/array.h': '#include <xodr/xodr.h>',
  'xodr/src/base/array.c': '#include "array.h"\nvoid grow(void) {\n  // route_find() is not called here.\n}',
  'xodr/src/mesh/mesh.h': '#include "base/array.h"',
  'xodr/src/route/router.c': '#include "base/array.h"\nbool route_find(int from,\n    int to) {\n  grow();\n}',
  'xodr/src/route/ways.c': 'const Way *way_at(void) { route_find(1, 2); }',
  'xodr/src/load.c': '#include "mesh/mesh.h"',
  'wasm/json.h': '#include <xodr/xodr.h>',
  'wasm/sim/exports.c': '#include "../json.h"',
};
const faultsWith = (file, text) =>
  layerFaults(new Map(Object.entries({ ...SOUND, [file]: `${SOUND[file] ?? ''}\n${text}` })));

test('code that keeps the order passes', () => {
  expect(faultsWith('xodr/src/sim/cars.c', '#include "mesh/mesh.h"')).toEqual([]);
  expect(faultsWith('xodr/src/geom/curve.c', 'static void way_at(void) { way_at(); }')).toEqual([]);
});

test.each([
  ['xodr/src/base/array.c', '#include "mesh/mesh.h"', /includes xodr.src.mesh.mesh.h, but base may use only base$/],
  ['xodr/src/route/ways.c', '#include "../mesh/mesh.h"', /but route may use only/],
  ['xodr/src/geom/curve.c', 'static void f(void) { way_at(); }', /calls xodr.src.route.ways.c, but geom/],
  ['xodr/src/route/router.c', 'static void f(void) { way_at(); }', /circle of calls: .*router.c -> .*ways.c -> /],
  ['wasm/json.h', '#include "json.h"', /circle of includes/],
  ['wasm/sim/exports.c', '#include <base/array.h>', /wasm. may include only/],
  ['xodr/src/load.c', '#include "../../wasm/json.h"', /knows nothing of wasm/],
  ['xodr/include/xodr/mesh.h', '#include "mesh/mesh.h"', /only public headers/],
  ['xodr/src/new/thing.c', '', /new has no place/],
])('in %s, %j is a fault', (file, text, fault) => {
  expect(faultsWith(file, text)).toEqual([expect.stringMatching(fault)]);
});
