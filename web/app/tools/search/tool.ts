// Finds a road, junction, lane, signal, object or coordinate, flies there, and marks it until that is cleared.
import type { Shell, Tool } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { Finder, type Found, MAX_QUERY } from './finder.ts';
import { searchPanel } from './panel.ts';

const VERSION = 1;

/** Throws a message for the user if the value is damaged or too new. */
function restoreFound(saved: unknown): Found {
  const { version, query, kind, id } = Object(saved) as Record<string, unknown>;
  if (typeof version === 'number' && version > VERSION)
    throw new Error(t('This search was saved by a newer Laneway, as version {}.', version));
  const isQuery = typeof query === 'string' && query.length <= MAX_QUERY;
  if (version !== VERSION || !isQuery || typeof kind !== 'string' || typeof id !== 'string')
    throw new Error(t('The saved search is damaged.'));
  return { query, kind, id };
}

export function createTool(shell: Shell): Tool {
  const finder = new Finder(shell);
  return {
    open: (): void => shell.showCard(() => searchPanel(finder)),
    onMap(isReload): void {
      finder.forgetList();
      if (!isReload) return finder.clear();
      finder.prepare();
      finder.refresh();
    },
    save: () => finder.found && { version: VERSION, ...finder.found },
    restore(saved): void {
      finder.found = restoreFound(saved);
      finder.query = finder.found.query;
      finder.prepare();
      finder.refresh();
    },
  };
}
