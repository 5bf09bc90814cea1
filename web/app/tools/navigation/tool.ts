// Builds a navigation mesh for the map. Clicks find paths on it, and place and remove obstacles.
import type { Origin } from '../../shell/maps/shown-map.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import { NavigationPanel, newWork, type Work } from './panel.ts';

export function createTool(shell: Shell): Tool {
  /** The work on a map outlasts the panel, and the map's reloads. */
  const works = new WeakMap<Origin, Work>();
  return {
    open: (): void =>
      shell.showCard(() => {
        const { origin } = shell.shown;
        const work = (origin && works.get(origin)) ?? newWork(shell);
        if (origin) works.set(origin, work);
        return new NavigationPanel(shell, work);
      }),
  };
}
