// The playground stands beside the map. The user writes a controller in it, and runs that in traffic.
import type { Shell, Tool } from '../../shell/tool.ts';
import { Playground } from './panel.ts';
import type { StoredDemo } from './stored-demo.ts';

export { whenReady } from 'laneway/sim';

export function createTool(shell: Shell): Tool {
  let playground: Playground | undefined;
  /** The user's code outlasts the panel, and the map. */
  let lastCode: string | undefined;

  const open = (stored?: StoredDemo): void => {
    shell.showBeside(() => {
      const opened = new Playground(shell.viewer, shell.requireMap().map, stored, lastCode);
      playground = opened;
      return {
        body: opened.element,
        onReload: (): void => opened.changeMap(shell.requireMap().map),
        close(): void {
          lastCode = opened.stored?.code ?? lastCode;
          playground = undefined;
          opened.dispose();
        },
      };
    });
    playground?.drawPlots();
  };
  return {
    open,
    save: () => playground?.stored,
    // The simulation checks the set-up, and the panel shows what it refuses.
    restore: (saved): void => open(saved as StoredDemo),
  };
}
