// Finds or installs the other browser engines that the tests run in: Qt WebEngine, Firefox and WebKitGTK.
import { join } from 'node:path';
import { FLOOR } from './compatibility/floor.mjs';
import { aptInstall, condaEnvironment } from './toolchain/packages.mjs';
import { capture, SetupError, which } from './toolchain/shell.mjs';

/** They all draw on a virtual screen, with Mesa's software OpenGL. */
const SCREEN = ['xvfb', 'libgl1', 'libegl1', 'libgles2', 'libgl1-mesa-dri', 'fonts-dejavu-core'];
const QT = [
  'qml-qt6',
  'qt6-qpa-plugins',
  'qml6-module-qtwebengine',
  'qml6-module-qtquick',
  'qml6-module-qtquick-window',
  'qml6-module-qtqml-workerscript',
];
/** Qt 5 has Chromium 87, which stands for the browsers that are too old. */
const OLD_QT = ['qml', 'qml-module-qtwebengine', 'qml-module-qtquick2', 'qml-module-qtquick-window2'];
const WEBKIT = ['webkit2gtk-driver'];
/** conda-forge's Firefox expects these of the system, and also GTK and ALSA, which come with the other engines. */
const FIREFOX_LIBRARIES = ['libdbus-glib-1-2', 'libx11-xcb1', 'libxtst6', 'libpci3'];
/** This is the last driver for Firefox 115. */
const GECKODRIVER = '0.35';

/**
 * @param {string[]} packages
 * @returns {Promise<void>}
 */
async function needPackages(packages) {
  if (!which('dpkg-query')) throw new SetupError('the tests in other engines need the packages of Debian');
  const states = capture('dpkg-query', ['--show', '--showformat', '${Package} ${db:Status-Status}\n']).split('\n');
  const missing = packages.filter((name) => !states.includes(`${name} installed`));
  if (missing.length && !(await aptInstall(missing))) throw new SetupError(`install ${missing.join(', ')}`);
}

/** @returns {Promise<{ qml: string, oldQml: string, firefox: string, geckodriver: string, webkitDriver: string }>} their programs */
export async function findEngines() {
  await needPackages([...SCREEN, ...QT, ...OLD_QT, ...WEBKIT, ...FIREFOX_LIBRARIES]);
  const specs = [`firefox=${FLOOR.firefox}`, `geckodriver=${GECKODRIVER}`];
  const prefix = await condaEnvironment(`firefox-${FLOOR.firefox}`, specs);
  if (!prefix) throw new SetupError(`Firefox ${FLOOR.firefox} comes from conda-forge. Put micromamba on the PATH.`);
  return {
    qml: '/usr/lib/qt6/bin/qml',
    oldQml: '/usr/lib/qt5/bin/qml',
    firefox: join(prefix, 'bin/FirefoxApp/firefox'),
    geckodriver: join(prefix, 'bin/geckodriver'),
    webkitDriver: '/usr/bin/WebKitWebDriver',
  };
}
