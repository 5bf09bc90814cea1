// The static app: one viewer, and panels that use only its public API.
import { LanewayViewer } from 'laneway/element';
import { Demos } from './demos.ts';
import { setUpDiagnostics } from './diagnostics.ts';
import { find } from './dom.ts';
import { embeddedLink, useEmbeddedEngine } from './embedded.ts';
import { watchFiles } from './files.ts';
import { setUpInspector } from './inspector.ts';
import { setUpLaneLinks } from './lane-links.ts';
import { setUpLanguage } from './language.ts';
import { Opener } from './opening.ts';
import { Places } from './places.ts';
import { setUpSharing } from './share.ts';
import type { Sketching } from './sketch/tool.ts';
import { ToolCard } from './tool-card.ts';
import { setUpToolbar } from './toolbar.ts';
import { followWatchedFile } from './watch.ts';

useEmbeddedEngine();
const viewer = find('laneway-viewer', LanewayViewer);
const places = new Places(viewer);
const card = new ToolCard(viewer);
card.bind('#search', async () => (await import('./search-tool.ts')).searchTool.bind(null, viewer, places));
card.bind('#route', async () => (await import('./route-tool.ts')).routeTool.bind(null, viewer));
card.bind('#measure', async () => (await import('./measure-tool.ts')).measureTool.bind(null, viewer));
setUpToolbar(viewer);
setUpInspector(viewer, places);
setUpLaneLinks(viewer);
setUpDiagnostics(viewer);
const demos = new Demos(viewer, card);
// Last of those that listen for a map, since it restores a link's view over what they have set up.
const opener: Opener = new Opener(viewer, card, demos, async (state) => (await sketching()).restore(state));
const sketching = async (): Promise<Sketching> => (await import('./sketch/tool.ts')).sketchingIn(viewer, opener, card);
card.onPress('#sketch', async (): Promise<void> => (await sketching()).toggle());
setUpSharing(viewer, opener);
card.bind('#export', async () => (await import('./export/tool.ts')).exportTool.bind(null, viewer, opener));
card.bind('#walk', async () => (await import('./navigation/tool.ts')).navigationTool.bind(null, viewer, opener));
// scripts/pages.mjs leaves these tools out of an exported page.
for (const id of ['#play', '#sketch', '#export', '#walk']) find(id, HTMLElement).hidden = !!embeddedLink;
setUpLanguage(find('#language', HTMLSelectElement));
watchFiles((file): void => {
  if (!/\.(gpx|csv|tsv|txt)$/i.test(file.name)) return void opener.openFile(file);
  import('./trace-tool.ts')
    .then(({ openTrace }) => openTrace(file, viewer, places, card))
    .catch((error: unknown): void => card.showError(file.name, error));
});
if (new URLSearchParams(location.search).has('watch')) followWatchedFile(viewer, opener);
else opener.start();
