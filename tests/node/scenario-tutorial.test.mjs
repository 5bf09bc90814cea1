// The controller of the tutorial on scenarios does what its page says.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { workspace } from '../support/command.mjs';
import { blocksOf } from '../support/manual.mjs';

const OWN = join(root, 'dist/app/scenarios/braking-lead-variations.xosc');

test('the tutorial’s brake passes every variation, and fails some if it brakes later', async () => {
  const code = blocksOf('docs/tutorials/scenario.md')[0].code;
  const { run } = workspace({ 'c.js': code, 'late.js': code.replace('2 * closing', 'closing') });
  const passedWith = async (name) => {
    const { out } = await run(`run ${OWN} --controller ${name} --controls pedals --jobs 1 --json`);
    return JSON.parse(out).runs.filter(({ passed }) => passed).length;
  };
  expect(await passedWith('c.js')).toBe(18);
  expect(await passedWith('late.js')).toSatisfy((count) => count > 0 && count < 18);
});
