// Groups and counts findings, for every kind of report.
import type { Finding, Rule, Severity } from '../check-types.ts';

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];

export type RuleFindings = { rule: Rule; findings: Finding[] };

/** Gives a group for each rule, in their order, and then for each other rule that a finding names. */
export function byRule(findings: readonly Finding[], rules: readonly Rule[]): RuleFindings[] {
  const groups = new Map<string, RuleFindings>(rules.map((rule) => [rule.id, { rule, findings: [] }]));
  for (const finding of findings) {
    const { rule: id, severity } = finding;
    const group = groups.get(id) ?? { rule: { id, severity, description: '' }, findings: [] };
    group.findings.push(finding);
    groups.set(id, group);
  }
  return [...groups.values()];
}

export function countOf(findings: readonly Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const countsIn = (findings: readonly Finding[]): string =>
  SEVERITIES.map((name) => `${name} ${countOf(findings, name)}`).join(', ');
