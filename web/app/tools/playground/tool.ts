// The playground stands beside the map. The user writes a controller in it, and runs that in traffic.
import { create } from '../../shell/dom.ts';
import { onLanguage } from '../../shell/language.ts';
import { SAMPLE } from '../../shell/maps/opener.ts';
import type { Shell, Tool } from '../../shell/tool.ts';
import { stage } from '../scenario/stage.ts';
import { t } from './chinese.ts';
import { Notebook } from './notebook.ts';
import { PlaygroundPanel } from './panel.ts';
import { isSupplied } from './setup.ts';
import { readDemo } from './stored-demo.ts';
import type { Task } from './tasks.ts';
import { isPossible } from './trip.ts';
import { Workbench } from './workbench.ts';

export { whenReady } from 'laneway/sim';

/** Goes on with the demo that was last open in this work, if there is one and the map still allows it. */
function resumeWork(shell: Shell, notebook: Notebook): Workbench {
  const { own, latest } = notebook.read();
  const demo = latest && latest.work === shell.shown.origin?.workId ? readDemo(latest.demo) : undefined;
  const isUsable = demo && (stage.current ? demo.part : demo.trip && isPossible(shell.requireMap().map, demo.trip));
  if (!isUsable || (!latest?.isFromLink && demo.setup.code !== own.code)) return new Workbench(shell, notebook);
  return new Workbench(shell, notebook, demo, latest?.isFromLink);
}

/** A stored demo is the user's own if it has their code. Anyone may send an example, so that counts only in their own work. */
function restoreWork(shell: Shell, notebook: Notebook, saved: unknown): Workbench {
  const demo = readDemo(saved);
  const { code } = demo.setup;
  const { own, latest } = notebook.read();
  const isSameWork = latest && latest.work === shell.shown.origin?.workId;
  const isOwn = code === own.code && (isSameWork ? !latest.isFromLink : !isSupplied(code));
  return new Workbench(shell, notebook, demo, !isOwn);
}

export function createTool(shell: Shell): Tool {
  const { viewer } = shell;
  const notebook = new Notebook(shell.draft);
  const body = Object.assign(create('aside'), { id: 'playground' });
  let bench: Workbench | undefined;
  let panel: PlaygroundPanel | undefined;
  /** A restored state has a view of its own, which opening the panel must not change. */
  let keepsView = false;

  const buildPanel = (shown: Workbench): PlaygroundPanel => {
    panel?.dispose();
    panel = new PlaygroundPanel(shell, shown, (task): void => void chooseTask(shown, task));
    body.setAttribute('aria-label', t('Playground'));
    body.replaceChildren(panel.element);
    return panel;
  };
  onLanguage((): void => {
    if (!bench?.view) return;
    bench.view = buildPanel(bench);
    bench.view.update();
  });
  shell.onChange((): void => bench?.followRoute());
  stage.listen((change): void => {
    if (change !== 'scenario' || !bench) return;
    if (bench.staged === stage.current) return bench.followScenario();
    // The user has opened the playground while a link's scenario was still on its way.
    const wasOpen = !!bench.view;
    if (wasOpen) bench.close();
    bench.dispose();
    bench = undefined;
    if (wasOpen) open();
  });

  function open(): void {
    const shown = (bench ??= resumeWork(shell, notebook));
    shell.showBeside(() => ({
      body,
      onReload(): void {}, // The workbench has caught up by then.
      close(): void {
        shown.close();
        panel?.dispose();
        panel = undefined;
        Object.assign(viewer, { view: null, hud: false });
        stage.setDriven(false);
      },
    }));
    stage.setDriven(true);
    if (!keepsView) Object.assign(viewer, { view: 'chase', hud: true });
    keepsView = false;
    shown.open(buildPanel(shown));
  }

  /** A task that needs the sample town opened leaves the present work under Recent work. It refuses if that would lose any. */
  async function chooseTask(shown: Workbench, task: Task): Promise<void> {
    if (shown.hasRoomForTask) return shown.takeTask(task);
    const wouldLose = (shell.hasOtherWork() || !!shell.shown.origin?.isUnsaved) && !(await shell.isKept());
    if (shown !== bench) return;
    if (wouldLose) {
      shown.notes = [
        (): string =>
          t(
            'Tasks are on the sample town, and the browser cannot keep your work on this map. Save it, and open the app afresh.',
          ),
      ];
      return shown.view?.update();
    }
    const onShown = (): void => {
      open();
      bench?.takeTask(task);
    };
    shell.shown.open(SAMPLE, { name: '', address: SAMPLE }, { onShown });
  }

  return {
    open,
    onMap(isReload): void {
      if (isReload) return bench?.changeMap(shell.requireMap().map);
      bench?.dispose();
      bench = undefined;
      keepsView = false;
      shell.showResult(false);
    },
    // A demo takes the place of a link's scene, route and selection, so a closed panel adds none. The draft keeps it then.
    save: () => (bench?.view ? bench.stored : undefined),
    async restore(saved, state): Promise<void> {
      const { origin } = shell.shown;
      if (state.scenario) await stage.whenStaged();
      if (origin !== shell.shown.origin) return;
      if (bench?.view) return; // The user was quicker, and what they see must stay.
      bench?.dispose();
      bench = restoreWork(shell, notebook, saved);
      keepsView = true;
    },
  };
}
