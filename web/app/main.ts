// The static app is a shell around one viewer, and the tools that the registry lists. Both use only the viewer's public API.
import { startShell } from './shell/start.ts';
import { TOOLS } from './tools/registry.ts';

void startShell(TOOLS);
