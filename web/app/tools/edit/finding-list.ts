// Lists findings by rule. A rule's rows are made when it is opened, a page at a time, so that any number stays quick.
import type { Finding, Severity } from 'laneway/document';
import { create } from '../../shell/dom.ts';
import { messageElement, messageOf } from '../../shell/errors.ts';
import { textButton } from '../../shell/kit/fields.ts';
import { t } from './chinese.ts';

export const SEVERITIES: Severity[] = ['error', 'warning', 'info'];
const PAGE = 50;

/** The severity is that of the gravest finding. */
export type RuleGroup = { rule: string; severity: Severity; findings: Finding[] };

export const countText = (count: number): string => count.toLocaleString('en');

/** Leaves out the issuer and the version at the start of a rule's id. */
export const shortName = (rule: string): string => rule.slice(rule.lastIndexOf(':') + 1);

/** Lets a line break after each dot and underscore. */
const breakable = (name: string): (Node | string)[] =>
  (name.match(/[^._]+[._]*/g) ?? []).flatMap((part) => [part, create('wbr')]);

/** Gives the gravest rules first, and among those the ones with most findings. */
export function groupByRule(findings: Finding[]): RuleGroup[] {
  const groups = new Map<string, RuleGroup>();
  const rank = ({ severity }: { severity: Severity }): number => SEVERITIES.indexOf(severity);
  for (const finding of findings) {
    const group = groups.get(finding.rule) ?? { rule: finding.rule, severity: finding.severity, findings: [] };
    groups.set(finding.rule, group);
    group.findings.push(finding);
    if (rank(finding) < rank(group)) group.severity = finding.severity;
  }
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || b.findings.length - a.findings.length);
}

export function findingText({ message, line, road }: Finding): HTMLElement[] {
  const facts = [t('line {}', line), ...(road === undefined ? [] : [t('road {}', road)])];
  return [messageElement(message), create('small', facts.join(' · '))];
}

/** `pages.count` rows are shown at first. It follows the user, so that a new list can be as long as the last. */
export function pagedList<Item>(
  items: Item[],
  itemFor: (item: Item) => HTMLElement,
  pages: { count: number } = { count: PAGE },
): HTMLElement {
  const list = create('ul');
  const extend = (): void => {
    list.append(...items.slice(list.children.length, pages.count).map(itemFor));
    more.hidden = items.length <= pages.count;
    more.textContent = t('Show more ({} left)', countText(items.length - pages.count));
  };
  const more = textButton('', (): void => {
    pages.count += PAGE;
    extend();
  });
  extend();
  return create('div', list, more);
}

/** Remembers which rules are open, and how far, from one check to the next. */
export type OpenRules = Map<string, { count: number }>;

export const openRule = (open: OpenRules, rule: string): void => void open.set(rule, open.get(rule) ?? { count: PAGE });

export function groupElement(
  { rule, severity, findings }: RuleGroup,
  description: string,
  open: OpenRules,
  itemFor: (finding: Finding) => HTMLElement,
): HTMLElement {
  const name = Object.assign(create('span', ...breakable(shortName(rule))), { title: rule });
  const summary = create('summary', name, create('b', countText(findings.length)));
  const details = Object.assign(create('details', summary), { className: severity, open: open.has(rule) });
  const fill = (): void => {
    if (details.open) openRule(open, rule);
    else open.delete(rule);
    if (details.open && details.children.length === 1)
      details.append(create('small', messageOf(description)), pagedList(findings, itemFor, open.get(rule)));
  };
  details.addEventListener('toggle', fill);
  fill();
  return details;
}
