// Writes SARIF 2.1.0, which editors and the code scanning of CI services read.
import type { Finding, Rule } from '../check-types.ts';
import { byRule } from './grouping.ts';
import type { CheckedFile } from './types.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { error: 'error', warning: 'warning', info: 'note' };
const DRIVE = /^[a-z]:(?=[\\/])/i;

/** A relative path stays relative, so that a service can find it in the repository. */
function uriOf(file: string): string {
  const drive = DRIVE.exec(file)?.[0] ?? '';
  const path = file.slice(drive.length).split(/[\\/]/).map(encodeURIComponent).join('/');
  if (drive) return `file:///${drive}${path}`;
  return path.startsWith('/') ? `file://${path}` : path.replace(/^(\.\/)+/, '');
}

function resultOf(uri: string, finding: Finding, ruleIndex?: number): object {
  const { rule, severity, message, line, xpath, road, position, fixable } = finding;
  return {
    ruleId: rule,
    ruleIndex,
    level: LEVELS[severity],
    // Square brackets would let a name from the map become a link.
    message: { text: message.includes('](') ? message.replaceAll(/[\\[\]]/g, '\\$&') : message },
    locations: [
      {
        physicalLocation: { artifactLocation: { uri }, region: { startLine: line } },
        logicalLocations: xpath ? [{ fullyQualifiedName: xpath, kind: 'element' }] : undefined,
      },
    ],
    properties: { road, position, fixable },
  };
}

export function sarifOf(files: readonly CheckedFile[], given: readonly Rule[], version?: string): string {
  const all = files.flatMap(({ findings }) => findings);
  const groups = byRule(all, given);
  const indices = new Map(groups.map(({ rule }, index) => [rule.id, index]));
  const rules = groups.map(({ rule: { id, severity, description } }) => ({
    id,
    shortDescription: { text: description || id },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const run = {
    tool: { driver: { name: 'Laneway', version, rules } },
    artifacts: [...new Set(files.map(({ file }) => uriOf(file)))].map((uri) => ({ location: { uri } })),
    results: files.flatMap(({ file, findings }) => {
      const uri = uriOf(file);
      return findings.map((finding) => resultOf(uri, finding, indices.get(finding.rule)));
    }),
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] }, null, 2)}\n`;
}
