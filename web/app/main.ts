// The static app: one viewer, and panels that use only its public API.
import { LanewayViewer } from 'laneway/element';
import { setUpDiagnostics } from './diagnostics.ts';
import { find } from './dom.ts';
import { setUpInspector } from './inspector.ts';
import { setUpLinks } from './links.ts';
import { measureTool } from './measure-tool.ts';
import { setUpOpening } from './opening.ts';
import { Places } from './places.ts';
import { routeTool } from './route-tool.ts';
import { searchTool } from './search-tool.ts';
import { ToolCard } from './tool-card.ts';
import { setUpToolbar } from './toolbar.ts';
import { openTrace } from './trace-tool.ts';

const viewer = find('laneway-viewer', LanewayViewer);
const places = new Places(viewer);
const card = new ToolCard(viewer);
card.bind('#search', () => searchTool(viewer, places));
card.bind('#route', () => routeTool(viewer));
card.bind('#measure', () => measureTool(viewer));
setUpToolbar(viewer);
setUpInspector(viewer, places);
setUpLinks(viewer);
setUpDiagnostics(viewer);
setUpOpening(viewer, (file): void => void openTrace(file, viewer, places, card));
