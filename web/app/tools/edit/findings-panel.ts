// The full check in the problems panel: its filters, its findings, their repairs and its report.
import { type Finding, type FixResult, listRules, reportOf, type Severity } from 'laneway/document';
import { checkbox, create, find, withAttributes } from '../../shell/dom.ts';
import { download } from '../../shell/download.ts';
import { messageOf } from '../../shell/errors.ts';
import { row, selectOf, statusLine, textButton } from '../../shell/kit/fields.ts';
import { flyToProblem } from '../../shell/kit/marker.ts';
import { onLanguage } from '../../shell/language.ts';
import type { Shell } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import type { Editing } from './editing.ts';
import {
  countText,
  findingText,
  groupByRule,
  groupElement,
  openRule,
  type OpenRules,
  pagedList,
  SEVERITIES,
  shortName,
} from './finding-list.ts';
import type { Saving } from './saving.ts';
import './findings.css';

export type FindingsParts = {
  shell: Shell;
  editing: Editing;
  saving: Saving;
  showElement: (xpath: string) => Promise<void>;
};

/** An excerpt has at most this many lines, each of at most this many characters. */
const EXCERPT_LINES = 6;
const EXCERPT_CHARACTERS = 400;
const SEVERITY_NAMES = { error: 'Errors', warning: 'Warnings', info: 'Notes' } as const;

/** Lets the browser draw a message before a long job. */
const afterPaint = (): Promise<void> =>
  new Promise((resolve): void => void requestAnimationFrame((): void => void setTimeout(resolve)));

function excerptOf(xml: string, firstLine: number): HTMLElement {
  const lines = xml.split(/\r\n?|\n/, EXCERPT_LINES + 1);
  const rows = lines.slice(0, EXCERPT_LINES).map((line, i) => {
    const text = line.trim();
    const shown = text.length > EXCERPT_CHARACTERS ? `${text.slice(0, EXCERPT_CHARACTERS)}…` : text;
    return create(i ? 'span' : 'mark', `${String(firstLine + i).padEnd(6)} ${shown}`);
  });
  return create('pre', ...rows, ...(lines.length > EXCERPT_LINES ? [create('span', '…')] : []));
}

export class FindingsPanel {
  readonly #host: HTMLElement;
  readonly #parts: FindingsParts;
  readonly #status: HTMLElement = statusLine();
  readonly #outcome: HTMLElement = create('div');
  readonly #controls: HTMLElement = create('div');
  readonly #groups: HTMLElement = create('div');
  readonly #loaderTitle: HTMLElement = create('h3');
  readonly #open: OpenRules = new Map();
  readonly #hiddenSeverities: Set<Severity> = new Set();
  readonly #descriptions: Map<string, string> = new Map();
  /** It is empty for all rules. */
  #rule: string = '';
  #findings: Finding[] = [];
  /** Whether the findings are those of the present text. Until then the old ones stay in sight, but cannot be used. */
  #isCurrent: boolean = false;
  #checking?: AbortController;
  /** This is the last repair, until the document changes again. */
  #repair?: FixResult;

  constructor(host: HTMLElement, parts: FindingsParts) {
    this.#host = host;
    this.#parts = parts;
    host.append(this.#status, this.#outcome, this.#controls, this.#groups, this.#loaderTitle);
    new MutationObserver((): void => void this.#check()).observe(this.#panel, { attributeFilter: ['hidden'] });
    parts.editing.onChange((): void => {
      this.#outdate();
      // An edit that is taken back brings no new map.
      void this.#check();
    });
    onLanguage((): void => this.#render());
    this.#render();
    void this.#check();
  }

  get #panel(): HTMLElement {
    return this.#host.closest('aside') ?? this.#host;
  }

  get isVisible(): boolean {
    return !this.#panel.hidden;
  }

  #outdate(): void {
    this.#checking?.abort();
    this.#checking = this.#repair = undefined;
    this.#isCurrent = false;
    this.#outcome.replaceChildren();
    this.#showState();
  }

  followMap(isSameDocument: boolean, isReload: boolean): void {
    if (!isSameDocument) {
      this.#outdate();
      this.#findings = [];
      if (!isReload) this.#rule = '';
      if (!isReload) this.#open.clear();
      this.#render();
    }
    // An edit counts as shown only after every tool has heard of its map.
    queueMicrotask((): void => void this.#check());
  }

  #showState(): void {
    this.#host.setAttribute('aria-busy', String(!this.#isCurrent));
    this.#status.textContent = this.#isCurrent
      ? this.#findings.length
        ? ''
        : t('No rule finds a fault.')
      : t('Checking…');
  }

  /** It runs only while the panel is open, and after the picture of an edit, which it must not delay. */
  async #check(): Promise<void> {
    const { editing, shell } = this.#parts;
    if (this.#isCurrent || this.#checking || !this.isVisible || shell.shown.isShowingEdit) return;
    const { signal } = (this.#checking = new AbortController());
    try {
      await afterPaint();
      const document = await editing.open();
      const findings = await document.check({ signal });
      if (signal.aborted) return;
      if (!this.#descriptions.size)
        for (const { id, description } of listRules()) this.#descriptions.set(id, description);
      this.#findings = findings;
      this.#isCurrent = true;
      if (!findings.some(({ rule }) => rule === this.#rule)) this.#rule = '';
      this.#render();
    } catch (error) {
      if (!signal.aborted) this.#status.textContent = messageOf(error);
    } finally {
      if (!signal.aborted) this.#checking = undefined;
    }
  }

  #attempt(job: () => void | Promise<void>): void {
    const run = async (): Promise<void> => job();
    run().catch((error: unknown): void => {
      this.#outcome.replaceChildren(withAttributes(create('p', messageOf(error)), { role: 'alert' }));
    });
  }

  /** Makes a button that does nothing while the findings are out of date. */
  #button(text: string, job: () => void | Promise<void>, className?: string): HTMLButtonElement {
    return textButton(text, (): void => (this.#isCurrent ? this.#attempt(job) : undefined), className);
  }

  async #fix(only?: Finding[]): Promise<void> {
    const { editing } = this.#parts;
    const { document } = editing;
    const revision = document?.revision;
    this.#outcome.replaceChildren(create('p', t('Fixing…')));
    await afterPaint();
    if (!document || editing.document !== document || document.revision !== revision) return;
    const repair = document.fix({ only });
    const showing = editing.showSince(revision);
    this.#repair = repair;
    this.#showRepair();
    await showing;
  }

  #showRepair(): void {
    const { editing, saving } = this.#parts;
    const { fixed = [], refused = [] } = this.#repair ?? {};
    if (!this.#repair) return this.#outcome.replaceChildren();
    const listOf = (title: string, findings: Finding[]): HTMLElement[] => {
      const list = pagedList(findings, (finding) => create('li', ...findingText(finding)));
      return findings.length ? [create('details', create('summary', title), list)] : [];
    };
    const actions = row(
      textButton(t('Undo'), (): void => this.#attempt(() => editing.undo())),
      textButton(t('Save'), (): void => saving.save(), 'primary'),
    );
    this.#outcome.className = 'outcome';
    this.#outcome.replaceChildren(
      ...listOf(t('Fixed: {}', countText(fixed.length)), fixed),
      ...listOf(
        t('Left, since the repair would not help or would add a problem: {}', countText(refused.length)),
        refused,
      ),
      fixed.length ? actions : create('p', t('Nothing was changed.')),
    );
  }

  async #saveReport(): Promise<void> {
    const { shown, viewer } = this.#parts.shell;
    const html = await reportOf([{ file: shown.name, findings: this.#findings, map: viewer.map }], 'html');
    download(new Blob([html], { type: 'text/html' }), `${shown.fileName}-report.html`);
  }

  #choose(finding: Finding, item: HTMLElement): void {
    const { shell, editing, showElement } = this.#parts;
    const edit = this.#button(t('Edit the XML'), async (): Promise<void> => {
      await showElement(finding.xpath);
      // Together, the two panels would leave little of the map.
      if (this.isVisible) find(`[aria-controls=${this.#panel.id}]`, HTMLElement).click();
    });
    const xml = excerptOf(editing.document?.xmlOf(finding.xpath) ?? '', finding.line);
    const excerpt = Object.assign(create('div', xml, edit), { className: 'excerpt' });
    flyToProblem(shell.viewer, finding);
    this.#groups.querySelector('.excerpt')?.remove();
    item.append(excerpt);
    excerpt.scrollIntoView({ block: 'nearest' });
  }

  #itemFor(finding: Finding): HTMLElement {
    const show = this.#button('', (): void => this.#choose(finding, item), `finding ${finding.severity}`);
    const item: HTMLElement = create('li', show);
    show.append(...findingText(finding));
    if (finding.fixable) item.append(this.#button(t('Fix'), () => this.#fix([finding])));
    return item;
  }

  #filters(onChange: () => void): HTMLElement[] {
    const boxes = SEVERITIES.map((severity) => {
      const count = this.#findings.filter((finding) => finding.severity === severity).length;
      const { label, input } = checkbox(
        `${t(SEVERITY_NAMES[severity])} ${countText(count)}`,
        !this.#hiddenSeverities.has(severity),
      );
      input.addEventListener('change', (): void => {
        this.#hiddenSeverities[input.checked ? 'delete' : 'add'](severity);
        onChange();
      });
      return label;
    });
    const rules = groupByRule(this.#findings).map(({ rule, findings }) => [
      rule,
      `${shortName(rule)} (${countText(findings.length)})`,
    ]);
    const select = selectOf(
      { '': t('All rules'), ...(Object.fromEntries(rules) as Record<string, string>) },
      this.#rule,
    );
    select.addEventListener('change', (): void => {
      this.#rule = select.value;
      if (this.#rule) openRule(this.#open, this.#rule);
      onChange();
    });
    return [row(...boxes), withAttributes(select, { 'aria-label': t('Rule') })];
  }

  #render(): void {
    const all = this.#findings;
    let fixable: Finding[] = [];
    let isFiltered = false;
    const fixAll = this.#button('', () => this.#fix(isFiltered ? fixable : undefined));
    const showGroups = (): void => {
      const shown = all.filter(
        ({ rule, severity }) => !this.#hiddenSeverities.has(severity) && (!this.#rule || rule === this.#rule),
      );
      fixable = shown.filter((finding) => finding.fixable);
      isFiltered = shown.length < all.length;
      fixAll.hidden = !fixable.length;
      fixAll.textContent = t(isFiltered ? 'Fix these ({})' : 'Fix all ({})', countText(fixable.length));
      this.#groups.replaceChildren(
        ...groupByRule(shown).map((group) =>
          groupElement(group, this.#descriptions.get(group.rule) ?? '', this.#open, (finding) =>
            this.#itemFor(finding),
          ),
        ),
      );
    };
    const report = this.#button(t('Save the report'), () => this.#saveReport());
    report.hidden = !this.#isCurrent;
    this.#controls.replaceChildren(...(all.length ? this.#filters(showGroups) : []), row(fixAll, report));
    this.#loaderTitle.textContent = t('Met while loading');
    showGroups();
    this.#showRepair();
    this.#showState();
  }
}
