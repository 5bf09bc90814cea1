// Puts the shell together, and opens the first map.
import { LanewayViewer } from 'laneway/element';
import './base.css';
import { Card } from './card.ts';
import { Changes } from './changes.ts';
import { find } from './dom.ts';
import { setUpEscape } from './escape.ts';
import { onLanguage, setUpLanguage, t } from './language.ts';
import { followInAddressBar, workIdInHistory } from './links/address-bar.ts';
import { embeddedLink } from './links/embedded.ts';
import { PAGE_LIMITS, type SharedState } from './links/format.ts';
import { LinkMaker } from './links/link-maker.ts';
import { collectState, restoreState } from './links/shared-state.ts';
import { setUpFiles } from './maps/files.ts';
import { Opener } from './maps/opener.ts';
import { ShownMap } from './maps/shown-map.ts';
import { setUpDiagnostics } from './panels/diagnostics.ts';
import { setUpHeader } from './panels/header.ts';
import { setUpLayers } from './panels/layers.ts';
import { setUpPointing } from './panels/pointing.ts';
import { onFirstOpening, setUpToolbar } from './panels/toolbar.ts';
import { Places } from './places.ts';
import { refitNewMaps } from './sheets.ts';
import type { Registration } from './tool.ts';
import { Toolbox } from './toolbox.ts';
import type { WorkKeeper } from './works/keeper.ts';
// The layout comes after the parts' own styles, so that it can override them.
import './layout.css';

export async function startShell(tools: Registration[]): Promise<void> {
  const viewer = find('laneway-viewer', LanewayViewer);
  const places = new Places(viewer);
  const card = new Card(viewer);
  const showFetchError = (error: unknown): void => card.showError(t('A part of the app could not be fetched'), error);
  setUpToolbar(viewer);
  setUpLayers(viewer);
  const fetchInspector = setUpPointing(viewer, places, showFetchError);
  setUpDiagnostics(viewer, (host): void => toolbox.showProblems(host));

  // Listeners hear of a new map in the order in which they are added. The panels above come first, then the tools close
  // or catch up, and only then is a link's state restored over all that.
  const shown = new ShownMap(viewer);
  const changes = new Changes(viewer);
  const currentState = (): SharedState => collectState(viewer, shown, toolbox);
  const privateFields = tools.flatMap(({ state }) => (state?.isPrivate ? state.field : []));
  const links = new LinkMaker(viewer, shown, currentState, privateFields);
  followInAddressBar(shown, links, changes);

  // Until there is a local map or a tool, the address bar holds everything, and the code that keeps work is not fetched.
  let keeping: Promise<WorkKeeper> | undefined;
  const keeper = (): Promise<WorkKeeper> =>
    (keeping ??= import('./works/keeper.ts').then(({ startKeeper }) =>
      startKeeper({ viewer, shown, opener, changes, tools, collectState: currentState }),
    ));
  const toolbox: Toolbox = new Toolbox(tools, card, {
    viewer,
    shown,
    places,
    noteChange: changes.note,
    onChange: changes.listen,
    isKept: async () => (await keeper()).isKept(),
    drafts: () => keeper().then((kept) => (tool) => kept.draftOf(tool)),
  });
  const opener: Opener = new Opener(shown, toolbox, card);
  shown.onLoad(({ origin, state }): void => {
    if (state) restoreState(state, viewer, toolbox, card);
    if (!origin.address) keeper().catch(showFetchError);
  });
  setUpHeader(viewer, shown, changes);
  refitNewMaps(viewer, shown);
  setUpEscape(viewer, card);
  onFirstOpening(
    'sharing',
    async () => (await import('./panels/share.ts')).setUpSharing(viewer, shown, links, changes),
    showFetchError,
  );
  onFirstOpening(
    'recent',
    async () => (await import('./panels/recent.ts')).setUpRecent(await keeper(), shown, tools),
    showFetchError,
  );
  setUpFiles(toolbox, (files, entries): void => {
    const [first] = files;
    keeper().catch(showFetchError);
    // One plain map needs no more code, so it opens even if the network has gone.
    if (entries || card.panel?.onFiles || files.length > 1 || !/\.(xodr|html)$/i.test(first.name)) {
      import('./maps/sorting.ts')
        .then(({ openFiles }) => openFiles(files, { toolbox, opener, card }, entries))
        .catch((error: unknown): void => card.showError(first.name, error));
    } else void opener.openFile(first);
  });
  onLanguage((): void => void (viewer.lang = document.documentElement.lang));
  await setUpLanguage(find('#language', HTMLSelectElement));

  /** Opens what this entry of the history showed: its kept work if there is any, and otherwise its link. */
  const openEntry = async (isWatching: boolean): Promise<void> => {
    const id = workIdInHistory();
    const kept = (id && (await keeper().catch(showFetchError))) || undefined;
    const record = id ? await kept?.store.get(id) : undefined;
    if (isWatching)
      await (await import('./maps/watch.ts')).followWatchedFile({ viewer, shown, opener, card, changes }, kept, record);
    else if (record) await kept?.open(record);
    else await opener.openLink(location.hash.slice(1));
  };
  const showKeptError = (error: unknown): void => card.showError(t('Recent work'), error);
  addEventListener('hashchange', (): void => void openEntry(false).catch(showKeptError));
  // A link's first picture must have the colours of its selection.
  if (location.hash.startsWith('#v=')) await fetchInspector();
  if (embeddedLink) {
    await (await import('./links/embedded-files.ts')).useEmbeddedFiles();
    await opener.openLink(embeddedLink, PAGE_LIMITS);
  } else await openEntry(new URLSearchParams(location.search).has('watch')).catch(showKeptError);
}
