// Writes one page for people, with a summary by rule and a picture of each place. It has no script, and loads nothing.
import { sorted } from '../../core/portable.ts';
import type { Finding, Rule } from '../check-types.ts';
import { byRule, counted, countOf, type RuleFindings, SEVERITIES } from './grouping.ts';
import { type Plan, planOf, VIEW } from './plan.ts';
import style from './report.css';
import type { CheckedFile } from './types.ts';

/** With more findings than this in a file, each rule's list starts closed. */
const MOST_SHOWN_AT_ONCE = 100;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
const TOTALS = { error: 'Errors', warning: 'Warnings', info: 'Notes' };
const ENTITIES: Record<string, string | undefined> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** This no longer needs its map. */
export type IllustratedFile = Omit<CheckedFile, 'map'> & { plan?: Plan };

/** Control characters, and those that reorder text, become replacement characters. */
const escaped = (text: string | number): string =>
  String(text).replaceAll(/[&<>"\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (char) => ENTITIES[char] ?? '\uFFFD');

/** `index` is the file's place in the report. */
export function illustrated({ map, ...file }: CheckedFile, index: number): IllustratedFile {
  return { ...file, plan: map ? planOf(map, file.findings, `f${index}`) : undefined };
}

/** Gives the place of a group's gravest finding among the severities. */
const rankOf = ({ findings }: RuleFindings): number => SEVERITIES.findIndex((name) => countOf(findings, name));
const labelOf = (group: RuleFindings): string =>
  `<b class="${SEVERITIES[rankOf(group)]}">${SEVERITIES[rankOf(group)]}</b>`;

function cardOf(finding: Finding, plan?: Plan): string {
  const { message, line, xpath, road, position, fixable } = finding;
  const facts = [
    `Line ${line}`,
    road !== undefined && `road ${road}`,
    position && `at ${position.x.toFixed(1)}, ${position.y.toFixed(1)}`,
    fixable && 'fixable',
  ];
  const place = `${escaped(facts.filter(Boolean).join(' · '))}<br><code>${escaped(xpath)}</code>`;
  return `<li>${plan?.pictures.get(finding) ?? ''}<p>${escaped(message)}</p><small>${place}</small></li>`;
}

function summaryOf(groups: RuleFindings[], anchor: string): string {
  const rows = groups.map((group, i) => {
    const { id, description } = group.rule;
    const name = `<a href="#${anchor}-${i}"><code>${escaped(id)}</code></a><small>${escaped(description)}</small>`;
    return `<tr><td>${labelOf(group)}</td><td>${name}</td><td>${group.findings.length}</td></tr>`;
  });
  return `<table><tr><th>Severity</th><th>Rule</th><th>Count</th></tr>\n${rows.join('\n')}</table>`;
}

function passedRules(groups: RuleFindings[]): string {
  const items = groups.map(
    ({ rule }) => `<li><code>${escaped(rule.id)}</code><small>${escaped(rule.description)}</small></li>`,
  );
  const title = `${counted(groups.length, 'rule')} with nothing to report`;
  return groups.length ? `<details><summary>${title}</summary><ul>${items.join('\n')}</ul></details>` : '';
}

function sectionOf(checked: IllustratedFile, index: number, rules: readonly Rule[]): string {
  const { file, findings, plan, refused, baseline } = checked;
  const all = byRule(findings, rules);
  const groups = sorted(
    all.filter((group) => group.findings.length),
    (a, b) => rankOf(a) - rankOf(b) || b.findings.length - a.findings.length,
  );
  const anchor = `f${index}`;
  const lists = groups.map((group, i) =>
    [
      `<details${findings.length <= MOST_SHOWN_AT_ONCE ? ' open' : ''}>`,
      `<summary>${labelOf(group)} <code>${escaped(group.rule.id)}</code> (${group.findings.length})</summary>`,
      `<ul id="${anchor}-${i}">${group.findings.map((finding) => cardOf(finding, plan)).join('\n')}</ul></details>`,
    ].join(''),
  );
  return [
    `<section><h2>${escaped(file)}</h2>`,
    refused && '<p><b class="error">The file could not be opened, so no rule ran.</b></p>',
    baseline &&
      `<p>The baseline accepted ${escaped(counted(baseline.accepted, 'finding'))}. Gone since: ${escaped(baseline.gone)}.</p>`,
    plan?.definitions && `<svg class="shared" aria-hidden="true"><defs>${plan.definitions}</defs></svg>`,
    groups.length ? summaryOf(groups, anchor) : '<p><b class="clean">No findings.</b></p>',
    ...lists,
    !refused && passedRules(all.filter((group) => !group.findings.length)),
    '</section>',
  ]
    .filter(Boolean)
    .join('\n');
}

export function htmlOf(files: readonly IllustratedFile[], rules: readonly Rule[], version?: string): string {
  const findings = files.flatMap((file) => file.findings);
  const subject = files.length === 1 ? files[0].file : counted(files.length, 'file');
  const totals = SEVERITIES.map((name) => {
    const count = countOf(findings, name);
    return `<p><b class="${count ? name : 'clean'}">${count}</b> ${TOTALS[name]}</p>`;
  });
  const legend = `Each picture shows ${VIEW.width} by ${VIEW.height} m, with +y up. The place is ringed, and its road is blue.`;
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>Map check: ${escaped(subject)}</title><style>${style}</style></head><body><main><h1>Map check</h1>`,
    `<small>Laneway ${escaped(version ?? '')} checked ${escaped(subject)}.</small>`,
    `<div class="totals">${totals.join('')}</div>`,
    files.some(({ plan }) => plan?.pictures.size) ? `<small>${legend}</small>` : '',
    ...files.map((file, index) => sectionOf(file, index, rules)),
    '</main></body></html>\n',
  ].join('\n');
}
