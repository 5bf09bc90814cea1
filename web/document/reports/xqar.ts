// Writes the result format of ASAM's Quality Checker framework: a bundle for each file, and in it a checker for each rule.
import { createInstance } from '../../xml/module.ts';
import { writeXml, type XmlElement } from '../../xml/write.ts';
import type { Finding, Rule } from '../check-types.ts';
import { byRule, counted, type RuleFindings } from './grouping.ts';
import type { CheckedFile } from './types.ts';

const LEVELS = { error: 1, warning: 2, info: 3 };
const FORMAT_VERSION = '1.0.0';
/** XML cannot hold these, and the writer replaces only control characters. */
const NONCHARACTERS = /[\uFFFE\uFFFF]/g;

function element(name: string, attributes: XmlElement['attributes'], content: XmlElement[] = []): XmlElement {
  return { name, attributes, content };
}

function issueOf({ rule, severity, message, line, xpath, road, position }: Finding, issueId: number): XmlElement {
  return element('Issue', { issueId, description: message, level: LEVELS[severity], ruleUID: rule }, [
    element('Locations', { description: road === undefined ? `Line ${line}` : `Road ${road}, line ${line}` }, [
      element('FileLocation', { row: line, column: 0 }),
      ...(xpath ? [element('XMLLocation', { xpath })] : []),
      ...(position ? [element('InertialLocation', { x: position.x, y: position.y, z: position.z })] : []),
    ]),
  ]);
}

export async function xqarOf(files: readonly CheckedFile[], rules: readonly Rule[], version?: string): Promise<string> {
  let issues = 0;
  const checkerOf = ({ rule, findings }: RuleFindings, refused?: boolean): XmlElement => {
    const isSkipped = refused && !findings.length;
    const attributes = {
      checkerId: rule.id,
      description: rule.description,
      summary: isSkipped ? 'The file could not be opened.' : counted(findings.length, 'issue'),
      status: isSkipped ? 'skipped' : 'completed',
    };
    return element('Checker', attributes, [
      ...findings.map((finding) => issueOf(finding, issues++)),
      element('AddressedRule', { ruleUID: rule.id }),
    ]);
  };
  const bundles = files.map(({ file, findings, refused, baseline }) => {
    const attributes = {
      name: 'laneway',
      description: "Laneway's check of OpenDRIVE files",
      summary: counted(findings.length, 'issue') + (baseline ? `, and ${baseline.accepted} in the baseline` : ''),
      version: version ?? '',
      build_date: '',
    };
    return element('CheckerBundle', attributes, [
      element('Param', { name: 'InputFile', value: file }),
      ...byRule(findings, rules).map((group) => checkerOf(group, refused)),
    ]);
  });
  await createInstance.spares?.reserve(1);
  return writeXml(element('CheckerResults', { version: FORMAT_VERSION }, bundles)).replaceAll(NONCHARACTERS, '\uFFFD');
}
