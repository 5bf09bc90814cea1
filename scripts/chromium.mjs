// Finds or installs Chromium, and starts it with software WebGL for the browser tests and the benchmark.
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

/** Every Chromium has this software WebGL. */
const SWIFTSHADER = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
/** Mesa's software WebGL draws faster, and keeps compiled shaders on disk, where SwiftShader compiles them for each page. */
const MESA = ['--use-angle=gl-egl', '--ignore-gpu-blocklist'];
const MESA_PACKAGES = ['libegl1', 'libegl-mesa0', 'libgl1-mesa-dri'];
const MESA_SETTINGS = {
  EGL_PLATFORM: 'surfaceless',
  LIBGL_ALWAYS_SOFTWARE: '1',
  MESA_SHADER_CACHE_DIR: join(cacheRoot, 'shaders'),
};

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
      () => (isDebian() ? systemProgram([SHELL], [SHELL, ...MESA_PACKAGES]) : undefined),
      () => which(...NAMES),
      () => (isProgram(ON_MAC) ? ON_MAC : undefined),
      () => systemProgram(NAMES, ['chromium']),
      fromPlaywright,
    ],
    'Install it, or name it in LANEWAY_CHROMIUM.',
  );
}

/**
 * Starts Chromium on SwiftShader, unless `args` choose something else.
 * @param {string[]} [args]
 * @param {Record<string, string>} [settings] These are added to its environment.
 * @returns {Promise<import('playwright-core').Browser>}
 */
export async function launchChromium(args = SWIFTSHADER, settings = {}) {
  const { chromium } = await import('playwright-core');
  const env = { ...process.env, ...settings };
  return chromium.launch({ executablePath: await findChromium(), args: [...args, '--disable-quic'], env });
}

/**
 * Starts Chromium on Mesa where that works, and otherwise on SwiftShader. LANEWAY_WEBGL=swiftshader skips Mesa.
 * @returns {Promise<import('playwright-core').Browser>}
 */
export async function launchFastestChromium() {
  // With the GPU only emulated, it is quicker to put the page together without it. WebGL is not affected.
  const direct = '--disable-gpu-compositing';
  if (process.platform === 'linux' && process.env.LANEWAY_WEBGL !== 'swiftshader') {
    const browser = await launchChromium([...MESA, direct], MESA_SETTINGS);
    const page = await browser.newPage();
    const renderer = await page.evaluate(() => {
      const gl = document.createElement('canvas').getContext('webgl2');
      const names = gl?.getExtension('WEBGL_debug_renderer_info');
      return names ? String(gl?.getParameter(names.UNMASKED_RENDERER_WEBGL)) : '';
    });
    await page.close();
    if (renderer.includes('llvmpipe')) return browser;
    await browser.close();
  }
  return launchChromium([...SWIFTSHADER, direct]);
}
