// Tables of what a map holds, its reference lines with plots along them, and a comparison with another version.
import { checkbox, create } from '../../shell/dom.ts';
import { choiceButtons } from '../../shell/kit/fields.ts';
import { onLanguage } from '../../shell/language.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { comparePage } from './compare-page.ts';
import { Comparison } from './comparison.ts';
import { plotsPage } from './plots-page.ts';
import type { Page } from './page.ts';
import { ReferenceLayer } from './reference-layer.ts';
import './survey.css';
import { newTableView, tablePage, type TableView } from './table-page.ts';

const PAGES = ['tables', 'plots', 'compare'] as const;
const VERSION = 1;

type PageName = (typeof PAGES)[number];
type Stored = {
  version: number;
  page?: PageName;
  hasLines?: boolean;
  table?: Partial<TableView>;
  other?: Comparison['other'];
};

export function createTool(shell: Shell): Tool {
  const lines = new ReferenceLayer(shell.viewer);
  let pageName: PageName = 'tables';
  let tableView = newTableView();
  /** These are set while the panel is open. */
  let page: Page | undefined;
  let body: HTMLElement | undefined;

  const showResult = (): void => shell.showResult(lines.isShown || !!comparison.other);
  const comparison = new Comparison(shell.viewer, (): void => {
    showResult();
    if (pageName === 'compare') showPage();
    shell.noteChange();
  });

  function showPage(): void {
    if (!body) return;
    page?.close();
    const makers = {
      tables: (): Page => tablePage(shell, tableView),
      plots: (): Page => plotsPage(shell),
      compare: (): Page => comparePage(shell, comparison),
    };
    page = makers[pageName]();
    body.querySelector('.page')?.replaceChildren(page.body);
  }

  function fill(): void {
    const tabs = choiceButtons({ tables: t('Tables'), plots: t('Plots'), compare: t('Compare') }, (name): void => {
      pageName = name;
      showPage();
    });
    for (const [index, tab] of [...tabs.children].entries())
      tab.setAttribute('aria-pressed', String(PAGES[index] === pageName));
    const { label, input } = checkbox(t('Reference lines, ids and geometry records'), lines.isShown);
    input.addEventListener('change', (): void => {
      lines.show(input.checked);
      showResult();
    });
    body?.setAttribute('aria-label', t('Tables, plots and comparing'));
    body?.replaceChildren(tabs, label, Object.assign(create('div'), { className: 'page' }));
    showPage();
  }
  onLanguage(fill);

  return {
    open(): void {
      shell.requireMap();
      shell.showBeside(() => {
        body = Object.assign(create('section'), { id: 'survey-panel' });
        fill();
        const close = (): void => {
          page?.close();
          page = body = undefined;
        };
        return { body, onReload: showPage, close };
      });
    },
    onMap(isReload): void {
      if (!isReload) tableView = newTableView();
      lines.show(lines.isShown);
      if (isReload) comparison.refresh();
      else comparison.clear();
    },
    save(): Stored | undefined {
      const { other } = comparison;
      return body || other || lines.isShown
        ? { version: VERSION, page: pageName, hasLines: lines.isShown, table: tableView, other }
        : undefined;
    },
    restore(saved): void {
      const { version, page: name, hasLines, table, other } = saved as Stored;
      if (version !== VERSION) throw new Error(t('This was saved by another Laneway, as version {}.', String(version)));
      pageName = PAGES.find((each) => each === name) ?? 'tables';
      tableView = newTableView(table);
      lines.show(hasLines === true);
      showResult();
      if (other) comparison.restore(other);
    },
  };
}
