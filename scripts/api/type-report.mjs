// API Extractor's report of all entry points in one text, each as a namespace, so that a shared type appears once.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Extractor, ExtractorConfig, ExtractorMessageCategory } from '@microsoft/api-extractor';
import { entryPoints, root } from '../project.mjs';
import { SetupError } from '../toolchain/shell.mjs';

const WORK = join(root, 'build/api');

/** The settings with which a strict user's program would read the declarations. */
export const COMPILER_OPTIONS = {
  target: 'es2023',
  module: 'esnext',
  moduleResolution: 'bundler',
  strict: true,
  skipLibCheck: true,
  types: [],
};

/** @returns {string} Declarations without comments, which TypeScript can read again. */
export function reportTypes() {
  const entry = join(WORK, 'entry.d.ts');
  const lines = entryPoints().map(({ name, types }) => {
    const namespace = name.replaceAll('/', '_');
    const path = relative(WORK, types).replace(/\.d\.ts$/, '.js');
    return `import * as ${namespace} from '${path}';\nexport { ${namespace} };\n`;
  });
  mkdirSync(WORK, { recursive: true });
  writeFileSync(entry, lines.join(''));
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions: COMPILER_OPTIONS, files: [entry] } },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: 'laneway',
        reportFolder: WORK,
        reportTempFolder: join(WORK, 'new'),
      },
    },
  });
  /** @type {string[]} */
  const errors = [];
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback(message) {
      if (message.category === ExtractorMessageCategory.Compiler) errors.push(message.formatMessageWithLocation(root));
      message.handled = true;
    },
  });
  if (errors.length) throw new SetupError(`API Extractor cannot read the declarations:\n${errors.join('\n')}`);
  const [, code] = readFileSync(join(WORK, 'laneway.api.md'), 'utf8').split(/^```.*\n/m);
  return `${code.replaceAll(/^ *\/\/.*\n/gm, '').trim()}\n`;
}
