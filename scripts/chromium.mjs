// Finds Chromium for the browser tests and the benchmark, and installs it if there is none.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bin, root } from './project.mjs';
import { cached, cacheRoot } from './toolchain/cache.mjs';
import { systemProgram } from './toolchain/packages.mjs';
import { capture, firstThatWorks, isProgram, say, SetupError, which } from './toolchain/shell.mjs';

/** Chromium's headless shell has no window to set up, so a test takes about a third less time in it. */
const SHELL = 'chromium-headless-shell';
const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const ON_MAC = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** These select software WebGL, which every machine has and which draws alike on all. */
const ARGUMENTS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];

/** @returns {boolean} Ubuntu has apt too, but not the shell's package. */
const isDebian = () => existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

/** @returns {Promise<string>} */
async function fromPlaywright() {
  const options = { cwd: root, env: { ...process.env, PLAYWRIGHT_BROWSERS_PATH: join(cacheRoot, 'browsers') } };
  await cached('browsers', (folder) => {
    say(`installing Chromium with Playwright into ${folder}`);
    capture(bin('playwright-core'), ['install', '--no-shell', 'chromium'], options);
  });
  return capture(process.execPath, ['-p', "require('playwright-core').chromium.executablePath()"], options).trim();
}

/** @returns {Promise<string>} */
export function findChromium() {
  const setting = process.env.LANEWAY_CHROMIUM || process.env.CHROME_PATH;
  if (setting && !isProgram(setting))
    throw new SetupError(`the setting for Chromium names ${setting}, which is not a program`);
  return firstThatWorks(
    'Chromium',
    [
      () => setting || which(SHELL),
      () => (isDebian() ? systemProgram([SHELL], [SHELL]) : undefined),
      () => which(...NAMES),
      () => (isProgram(ON_MAC) ? ON_MAC : undefined),
      () => systemProgram(NAMES, ['chromium']),
      fromPlaywright,
    ],
    'Install it, or name it in LANEWAY_CHROMIUM.',
  );
}

/**
 * @param {string[]} more Further arguments for Chromium.
 * @returns {Promise<import('playwright-core').Browser>}
 */
export async function launchChromium(...more) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: await findChromium(), args: [...ARGUMENTS, ...more] });
}
