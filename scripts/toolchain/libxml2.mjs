// Fetches libxml2's source, and builds its push parser alone into the cache.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cached, downloadArchive, fingerprint, unpack } from './cache.mjs';
import { cmakeBuild } from './cmake.mjs';
import { systemProgram } from './packages.mjs';
import { capture, firstThatWorks, say, SetupError, versionAtLeast, which } from './shell.mjs';

const MINIMUM = '2.15';
const UPSTREAM = 'https://gitlab.gnome.org/GNOME/libxml2/-/archive/v2.15.4/libxml2-v2.15.4.tar.gz';
const UPSTREAM_SHA256 = 'a569ee9c59eabb197a0d5047046d757ee14c86fb2d4a734555b633cb5584ad25';
// Debian 12 and 13 carry 2.9. The version in this suite moves, hence a minimum and not a pin.
const DEBIAN_SUITE = 'forky';
const DEBIAN_KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';
const UNUSED_MODULES =
  'CATALOG DEBUG HTML ICONV ISO8859X MODULES OUTPUT PATTERN PROGRAMS READER REGEXPS SAX1 TESTS VALID XINCLUDE XPATH';
/** xodr/src/xml/refused_declarations.c replaces these functions. */
const WEAK = '#pragma weak xmlParseEntityDecl\n#pragma weak xmlParseAttributeListDecl\n';

/**
 * Gets Debian's signed source package from the machine's own mirror. Private apt state leaves the system unchanged.
 * @param {string} folder
 * @returns {Promise<true | undefined>}
 */
async function fromDebian(folder) {
  if (!which('apt-get') || !existsSync(DEBIAN_KEYRING)) return undefined;
  const format = '$(REPO_URI) $(RELEASE)';
  const sources = capture('apt-get', ['indextargets', '--no-release-info', '--format', format]);
  const mirror = /^(\S+\/debian\/?) (?!\S*-security)/m.exec(sources)?.[1];
  if (!mirror) return undefined;
  say(`fetching the source of libxml2 from Debian ${DEBIAN_SUITE}`);
  await systemProgram(['xz'], ['xz-utils']);
  const work = mkdtempSync(join(tmpdir(), 'laneway-apt-'));
  try {
    for (const part of ['parts', 'lists/partial', 'cache']) mkdirSync(join(work, part), { recursive: true });
    writeFileSync(join(work, 'source.list'), `deb-src [signed-by=${DEBIAN_KEYRING}] ${mirror} ${DEBIAN_SUITE} main\n`);
    const settings = [
      `Dir::Etc::SourceList=${work}/source.list`,
      `Dir::Etc::SourceParts=${work}/parts`,
      `Dir::State::Lists=${work}/lists`,
      `Dir::Cache=${work}/cache`,
    ].flatMap((setting) => ['-o', setting]);
    capture('apt-get', [...settings, 'update']);
    capture('apt-get', [...settings, 'source', '--download-only', 'libxml2'], { cwd: work });
    const archive = readdirSync(work).find((name) => /\.orig\.tar\.\w+$/.test(name)) ?? '';
    if (!versionAtLeast(archive, MINIMUM)) throw new SetupError(`"${archive}" is not libxml2 ${MINIMUM} or later`);
    unpack(join(work, archive), folder);
    return true;
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** @returns {Promise<string>} */
async function findSource() {
  if (process.env.LANEWAY_LIBXML2_SOURCE) return process.env.LANEWAY_LIBXML2_SOURCE;
  return cached('libxml2-source', async (folder) => {
    await firstThatWorks(
      'the source of libxml2',
      [() => fromDebian(folder), () => downloadArchive(UPSTREAM, UPSTREAM_SHA256, folder).then(() => true)],
      `Unpack libxml2 ${MINIMUM} or later, and name its folder in LANEWAY_LIBXML2_SOURCE.`,
    );
  });
}

/**
 * The install prefix of a static libxml2 for this compiler.
 * @param {import('./cmake.mjs').Compiler} compiler
 * @param {'wasm' | 'native'} platform
 * @returns {Promise<string>}
 */
export async function findLibxml2(compiler, platform) {
  const source = await findSource();
  const version = readFileSync(join(source, 'VERSION'), 'utf8').trim();
  if (!versionAtLeast(version, MINIMUM)) throw new SetupError(`${source} holds libxml2 ${version}, not ${MINIMUM}+`);
  const args = [
    '-DCMAKE_BUILD_TYPE=Release',
    '-DBUILD_SHARED_LIBS=OFF',
    '-DCMAKE_INSTALL_LIBDIR=lib',
    ...UNUSED_MODULES.split(' ').map((name) => `-DLIBXML2_WITH_${name}=OFF`),
    ...(platform === 'wasm'
      ? ['-DLIBXML2_WITH_THREADS=OFF', '-DCMAKE_C_FLAGS_RELEASE=-Os -DNDEBUG -flto -msimd128 -mbulk-memory']
      : ['-DCMAKE_POSITION_INDEPENDENT_CODE=ON']),
  ];
  const header = platform === 'wasm' ? [WEAK] : [];
  return cached(
    `libxml2-${platform}-${fingerprint(version, compiler.identity, ...args, ...header)}`,
    async (prefix) => {
      say(`building libxml2 ${version} (${platform}) into ${prefix}; this happens once`);
      const binary = join(prefix, 'build');
      if (platform === 'wasm') {
        mkdirSync(prefix, { recursive: true });
        writeFileSync(join(prefix, 'weak.h'), WEAK);
        args.push(`-DCMAKE_C_FLAGS=-include "${join(prefix, 'weak.h')}"`);
      }
      await cmakeBuild({
        source,
        binary,
        compiler,
        args: [...args, `-DCMAKE_INSTALL_PREFIX=${prefix}`],
        target: 'install',
      });
      rmSync(binary, { recursive: true });
    },
  );
}
