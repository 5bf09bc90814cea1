// The generator of the boundary, on a small module of its own. Whatever C declares, TypeScript must follow.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { generateBoundary } from '../../scripts/boundary/generate.mjs';
import { root } from '../../scripts/project.mjs';
import { findEmscripten } from '../../scripts/toolchain/compilers.mjs';
import { Instance } from '../../web/core/instance.ts';

const NATURAL = {
  values: 'XODR_GEAR_PARK, XODR_GEAR_LOW_RANGE, XODR_GEAR_DRIVE',
  fields: 'bool is_heavy; double mass, speed; xodr_gear gear; const char *name;',
  parameters: 'double gain, double loss',
};
const SHUFFLED = {
  values: 'XODR_GEAR_DRIVE, XODR_GEAR_PARK, XODR_GEAR_LOW_RANGE',
  fields: 'const char *name; double speed; xodr_gear gear; double mass; bool is_heavy;',
  parameters: 'double loss, double gain',
};

const sourceOf = ({ values, fields, parameters }) => `#include <xodr/xodr.h>
#include <stdlib.h>
#define EXPORT(name) _Static_assert(1, "")
typedef enum { ${values} } xodr_gear;
typedef struct { ${fields} uint64_t reserved[2]; } xodr_lorry;
bool xodr_shift(xodr_lorry lorry, ${parameters}, xodr_lorry *out, xodr_error *error) {
  if (lorry.gear == XODR_GEAR_PARK) *error = (xodr_error){"parked", 7, 0, "It is parked."};
  *out = (xodr_lorry){.is_heavy = lorry.mass > 7500, .mass = lorry.mass, .speed = lorry.speed * gain - loss,
                      .gear = XODR_GEAR_DRIVE, .name = lorry.name};
  return !error->code;
}
EXPORT(xodr_shift);
`;

let folder, compiler;
beforeAll(async () => {
  compiler = await findEmscripten();
  mkdirSync(join(root, 'build'), { recursive: true });
  folder = mkdtempSync(join(root, 'build/boundary-'));
});
afterAll(() => rmSync(folder, { recursive: true }));

function generate(name, source) {
  mkdirSync(join(folder, name));
  writeFileSync(join(folder, name, 'lorry.h'), source);
  return generateBoundary({ ...compiler, includes: [join(root, 'xodr/include')] }, join(folder, name)).get('lorry');
}

test.each([
  ['natural', NATURAL],
  ['shuffled', SHUFFLED],
])('a call means the same with fields, values and parameters in %s order', async (name, order) => {
  const at = (ending) => join(folder, `${name}.${ending}`);
  writeFileSync(at('ts'), generate(name, sourceOf(order)));
  // An allocator that only counts upwards spares the test from building the system's libraries.
  const runtime = `static char heap[1 << 12]; static size_t used;
    void *malloc(size_t size) { used += (size + 15) & ~15U; return heap + used - ((size + 15) & ~15U); }
    void free(void *block) {} void _initialize(void) {}`;
  writeFileSync(at('c'), sourceOf(order) + runtime);
  const exported = ['xodr_shift', 'malloc', 'free', '_initialize'].map((each) => `-Wl,--export=${each}`);
  const flags = [
    '-mbulk-memory',
    '-nostdlib',
    '--oformat=bare',
    '--no-entry',
    '-sSTANDALONE_WASM',
    '-sERROR_ON_UNDEFINED_SYMBOLS=0',
    ...exported,
  ];
  execFileSync(compiler.program, [`-I${root}xodr/include`, ...flags, at('c'), '-o', at('wasm')], {
    env: compiler.env,
    stdio: 'pipe',
  });
  const { shift } = await import(at('ts'));
  const wasm = Instance.createNow(new WebAssembly.Module(readFileSync(at('wasm'))));

  const lorry = { isHeavy: false, mass: 9000, speed: 10, gear: 'lowRange', name: 'Große 🚚' };
  expect(shift(wasm, { lorry, gain: 3, loss: 2 })).toEqual({ ...lorry, isHeavy: true, speed: 28, gear: 'drive' });
  expect(() => shift(wasm, { lorry: { ...lorry, gear: 'park' }, gain: 1, loss: 0 })).toThrow(
    expect.objectContaining({ code: 'parked', message: 'It is parked.', line: 7 }),
  );
});

test.each([
  ['an export that nothing declares', 'EXPORT(xodr_missing);', 'xodr_missing is exported, but no header declares it'],
  ['a type of unknown size', 'long xodr_wide(void);\nEXPORT(xodr_wide);', 'the type "long" cannot cross'],
  ['an enum with gaps', 'typedef enum { XODR_A = 1, XODR_B = 4 } xodr_flags;', 'its values must count up from 0'],
])('%s fails the build', (name, declaration, message) => {
  expect(() => generate(name, `#include <stddef.h>\n#define EXPORT(name)\n${declaration}\n`)).toThrow(message);
});
