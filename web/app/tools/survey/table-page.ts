// A table of the map's roads, junctions, signals or objects, which sorts, filters, flies to a row and saves as CSV.
import type { RoadMap } from 'laneway';
import { type Table, type TableCell, type TableKind, tableOf, type TableRow, toCsv } from 'laneway/document';
import type { Overlay } from 'laneway/three';
import { create, withAttributes } from '../../shell/dom.ts';
import { download } from '../../shell/download.ts';
import { row, selectOf, statusLine, textButton } from '../../shell/kit/fields.ts';
import type { Shell } from '../../shell/tool.ts';
import { columnName, t } from './chinese.ts';
import { type Page, pointOut } from './page.ts';

/** An empty `sortBy` keeps the order of the file. */
export type TableView = { kind: TableKind; filter: string; sortBy: string; isFalling: boolean };

const KINDS: TableKind[] = ['roads', 'junctions', 'signals', 'objects'];
/** Rows are added to the page this many at a time, whenever the user scrolls to within so many pixels of the last. */
const ROWS_AT_ONCE = 100;
const NEAR_END_PIXELS = 400;
const COLLATOR = new Intl.Collator('en', { numeric: true });
const tables = new WeakMap<RoadMap, Partial<Record<TableKind, Table>>>();

/** Takes what fits of a stored view. */
export function newTableView(stored?: Partial<TableView>): TableView {
  const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');
  return {
    kind: KINDS.find((kind) => kind === stored?.kind) ?? 'roads',
    filter: textOf(stored?.filter),
    sortBy: textOf(stored?.sortBy),
    isFalling: stored?.isFalling === true,
  };
}

function compareCells(a: TableCell, b: TableCell): number {
  return typeof a === 'number' && typeof b === 'number' ? a - b : COLLATOR.compare(String(a), String(b));
}

/** A row passes if each word of the filter is in one of its cells. Empty cells come last in either order. */
function arranged(map: RoadMap, { kind, filter, sortBy, isFalling }: TableView): Table {
  const known = tables.get(map) ?? {};
  tables.set(map, known);
  const { columns, rows: all } = (known[kind] ??= tableOf(map, kind));
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = all.filter(({ cells }) =>
    words.every((word) =>
      cells.some((cell) =>
        String(cell ?? '')
          .toLowerCase()
          .includes(word),
      ),
    ),
  );
  const index = columns.indexOf(sortBy);
  const order = (a: TableCell, b: TableCell): number =>
    a === null || b === null ? Number(a === null) - Number(b === null) : (isFalling ? -1 : 1) * compareCells(a, b);
  return { columns, rows: index < 0 ? rows : rows.sort((a, b) => order(a.cells[index], b.cells[index])) };
}

/** It changes `view` as the user does. */
export function tablePage(shell: Shell, view: TableView): Page {
  const { map } = shell.requireMap();
  const kinds = { roads: t('Roads'), junctions: t('Junctions'), signals: t('Signals'), objects: t('Objects') };
  const kind = withAttributes(selectOf(kinds, view.kind), { 'aria-label': t('Table') });
  const filter = withAttributes(create('input'), {
    type: 'search',
    placeholder: t('Filter'),
    'aria-label': t('Filter'),
    value: view.filter,
  });
  const head = create('tr');
  const rows = create('tbody');
  const scroller = Object.assign(create('div', create('table', create('thead', head), rows)), {
    className: 'scroller',
  });
  const status = statusLine();
  let table: Table;
  let marker: Overlay | undefined;

  const rowFor = ({ cells: [id, ...others], position }: TableRow): HTMLElement => {
    const cells = others.map((cell) => Object.assign(create('td', String(cell ?? '')), { className: typeof cell }));
    const element = create(
      'tr',
      create('td', Object.assign(create('button', String(id ?? '') || '–'), { disabled: !position })),
      ...cells,
    );
    element.addEventListener('click', (): void => {
      rows.querySelector('.chosen')?.classList.remove('chosen');
      element.classList.add('chosen');
      marker?.remove();
      marker = position && pointOut(shell.viewer, position);
    });
    return element;
  };
  const addRows = (): void =>
    rows.append(...table.rows.slice(rows.childElementCount, rows.childElementCount + ROWS_AT_ONCE).map(rowFor));
  const headingFor = (column: string): HTMLElement => {
    const sort = (): void => {
      view.isFalling = view.sortBy === column && !view.isFalling;
      view.sortBy = column;
      refresh();
      head.querySelector<HTMLElement>('[aria-sort] button')?.focus();
    };
    const heading = create('th', textButton(columnName(column), sort, ''));
    if (view.sortBy === column) heading.setAttribute('aria-sort', view.isFalling ? 'descending' : 'ascending');
    return heading;
  };
  const refresh = (): void => {
    table = arranged(map, view);
    head.replaceChildren(...table.columns.map(headingFor));
    rows.replaceChildren();
    addRows();
    scroller.scrollTop = 0;
    status.textContent = t('Rows: {}', table.rows.length.toLocaleString('en'));
  };

  kind.addEventListener('change', (): void => {
    view.kind = kind.value as TableKind;
    refresh();
  });
  filter.addEventListener('input', (): void => {
    view.filter = filter.value;
    refresh();
  });
  scroller.addEventListener('scroll', (): void => {
    if (scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PIXELS) addRows();
  });
  // The byte order mark tells a spreadsheet that the file is UTF-8.
  const save = textButton(t('Save as CSV'), (): void =>
    download(new Blob(['\uFEFF', toCsv(table)], { type: 'text/csv' }), `${shell.shown.fileName}-${view.kind}.csv`),
  );
  refresh();
  return { body: create('div', row(kind, filter), scroller, row(status, save)), close: (): void => marker?.remove() };
}
