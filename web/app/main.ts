// The static app: one viewer, and panels that use only its public API.
import { LanewayViewer } from 'laneway/element';
import { setUpDiagnostics } from './diagnostics.ts';
import { find } from './dom.ts';
import { setUpInspector } from './inspector.ts';
import { setUpOpening } from './opening.ts';
import { setUpToolbar } from './toolbar.ts';

const viewer = find('laneway-viewer', LanewayViewer);
setUpToolbar(viewer);
setUpInspector(viewer);
setUpDiagnostics(viewer);
setUpOpening(viewer);
