// Click a start and a goal to see the route. It stays on the map until it is cleared.
import type { Route } from 'laneway';
import type { Shell, Tool } from '../../shell/tool.ts';
import { planOf } from './finding.ts';
import { routePanel } from './panel.ts';
import { restorePlan, storePlan } from './plan.ts';
import { Planner } from './planner.ts';

export function createTool(shell: Shell): Tool {
  const { viewer } = shell;
  const planner = new Planner(shell);
  /** A link has brought this route without a plan. */
  let linked: Route | null = null;

  const adoptLinked = (): void => {
    if (linked && linked === viewer.route && viewer.map) planner.show(planOf(viewer.map, linked), linked);
    linked = null;
  };
  return {
    open(): void {
      adoptLinked();
      shell.showCard(() => routePanel(shell, planner));
    },
    onMap: (isReload): void => planner.followMap(isReload),
    save: () => storePlan(planner.plan),
    restore(saved, state): void {
      linked = state.route ? viewer.route : null;
      if (saved !== undefined) {
        const plan = restorePlan(saved);
        planner.show(plan, (!plan.choices && plan.goal && linked) || undefined);
        // The map at the link's address may have changed, so that the sender's route is one no longer.
        if (linked && plan.goal && !planner.route) viewer.setRoute(null);
        linked = null;
      } else if (!state.panels) {
        // The first release stored only the route. In a later link, one without a plan is a program's, and had no markers.
        adoptLinked();
      }
    },
  };
}
