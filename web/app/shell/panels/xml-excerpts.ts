// Shows the XML at a problem: the lines round it or, on a long line, the problem's own tag.
import { type Diagnostic, type Excerpt, type LoadOptions, readExcerpts, readLines } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import { create } from '../dom.ts';
import { t } from '../language.ts';

/** An excerpt has this many lines before and after the problem's. A line of more than this many characters is long. */
const CONTEXT_LINES = 2;
const SHOWN_CHARACTERS = 400;
const LINE_NUMBER_WIDTH = 6;

const row = (tag: 'mark' | 'span', line: number | '', text: string): HTMLElement =>
  create(tag, `${String(line).padEnd(LINE_NUMBER_WIDTH)} ${text}`);

const isSame = (a: Diagnostic, b: Diagnostic): boolean =>
  a.code === b.code && a.line === b.line && a.road === b.road && a.message === b.message;

function tagRows({ diagnostic, column, before, tag, after }: Excerpt): HTMLElement[] {
  const context = (xml: string): HTMLElement[] =>
    xml.trim() ? [row('span', '', xml.trim().replaceAll(/>\s+</g, '> <'))] : [];
  return [
    create('b', t('Line {}, column {}', diagnostic.line, column)),
    ...context(before),
    row('mark', diagnostic.line, tag.trim()),
    ...context(after),
  ];
}

/** One of these serves the map that the viewer shows when it is made. */
export class XmlExcerpts {
  readonly #source: Blob | null;
  readonly #options: LoadOptions;
  readonly #stop: AbortController = new AbortController();
  /** Finding the tags reads the whole file, so it is done once for all its problems. */
  #tags?: Promise<Excerpt[]>;
  #found: Excerpt[] = [];
  readonly #longLines: Set<number> = new Set();

  constructor({ source, limits, signs, laneLayer }: LanewayViewer) {
    this.#source = source;
    this.#options = { limits, signs, layer: laneLayer, signal: this.#stop.signal };
  }

  dispose(): void {
    this.#stop.abort();
  }

  /** Passes the excerpt's rows to `put`, after a note if they take a while. */
  async show(diagnostic: Diagnostic, put: (rows: HTMLElement[]) => void): Promise<void> {
    const { line } = diagnostic;
    const source = this.#source;
    const find = (): Excerpt | undefined => this.#found.find((excerpt) => isSame(excerpt.diagnostic, diagnostic));
    const known = this.#longLines.has(line) && find();
    if (known) return put(tagRows(known));

    const first = Math.max(line - CONTEXT_LINES, 1);
    // A file that has changed on disk can no longer be read.
    const lines = source ? await readLines(source, first, line + CONTEXT_LINES).catch((): string[] => []) : [];
    if (!source || !lines.length) return put([create('span', t('The file can no longer be read. Open it again.'))]);
    const rows = lines.map((text, i) =>
      row(first + i === line ? 'mark' : 'span', first + i, text.trim().slice(0, SHOWN_CHARACTERS)),
    );
    if ((lines[line - first] ?? '').length <= SHOWN_CHARACTERS) return put(rows);

    this.#longLines.add(line);
    put([create('b', t('Finding the place on this long line…'))]);
    this.#found = await (this.#tags ??= readExcerpts(source, this.#options).catch((): Excerpt[] => []));
    const excerpt = find();
    put(
      excerpt
        ? tagRows(excerpt)
        : [create('b', t('The place on this long line could not be found, so this is its start.')), ...rows],
    );
  }
}
