// Puts the shell together, and opens the first map.
import { LanewayViewer } from 'laneway/element';
import './base.css';
import { Card } from './card.ts';
import { find } from './dom.ts';
import { onLanguage, setUpLanguage, t } from './language.ts';
import { AddressBar } from './links/address-bar.ts';
import { embeddedLink, useEmbeddedFiles } from './links/embedded.ts';
import { PAGE_LIMITS } from './links/format.ts';
import { LinkMaker } from './links/link-maker.ts';
import { collectState, restoreState } from './links/shared-state.ts';
import { setUpFiles } from './maps/files.ts';
import { Opener } from './maps/opener.ts';
import { ShownMap } from './maps/shown-map.ts';
import { followWatchedFile } from './maps/watch.ts';
import { setUpDiagnostics } from './panels/diagnostics.ts';
import { setUpHeader } from './panels/header.ts';
import { setUpInspector } from './panels/inspector.ts';
import { setUpLaneLinks } from './panels/lane-links.ts';
import { setUpLayers } from './panels/layers.ts';
import { onFirstOpening, setUpToolbar } from './panels/toolbar.ts';
import { Places } from './places.ts';
import type { Registration } from './tool.ts';
import { Toolbox } from './toolbox.ts';

export async function startShell(tools: Registration[]): Promise<void> {
  const viewer = find('laneway-viewer', LanewayViewer);
  const places = new Places(viewer);
  const card = new Card(viewer);
  const showFetchError = (error: unknown): void => card.showError(t('A part of the app could not be fetched'), error);
  setUpToolbar(viewer);
  setUpLayers(viewer);
  setUpInspector(viewer, places, showFetchError);
  setUpLaneLinks(viewer);
  setUpDiagnostics(viewer);

  // Listeners hear of a new map in the order in which they are added. The panels above come first, then the tools close
  // or catch up, and only then is a link's state restored over all that.
  const shown = new ShownMap(viewer);
  const links = new LinkMaker(viewer, shown, () => collectState(viewer, shown, toolbox));
  const addressBar = new AddressBar(viewer, shown, links);
  const toolbox: Toolbox = new Toolbox(tools, card, { viewer, shown, places, noteChange: addressBar.noteChange });
  shown.onLoad(({ state }): void => state && restoreState(state, viewer, toolbox, card));
  setUpHeader(viewer, shown);
  onFirstOpening(
    'sharing',
    () => import('./panels/share.ts').then(({ setUpSharing }) => setUpSharing(viewer, shown, links)),
    showFetchError,
  );

  const opener = new Opener(shown, toolbox, card);
  setUpFiles(toolbox, opener);
  onLanguage((): void => void (viewer.lang = document.documentElement.lang));
  await setUpLanguage(find('#language', HTMLSelectElement));

  const openHash = (): void => void opener.openLink(location.hash.slice(1));
  addEventListener('hashchange', openHash);
  if (new URLSearchParams(location.search).has('watch')) followWatchedFile(opener);
  else if (embeddedLink) void useEmbeddedFiles().then(() => opener.openLink(embeddedLink ?? '', PAGE_LIMITS));
  else openHash();
}
