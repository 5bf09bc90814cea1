// The panel that turns the view into a link, a single HTML file or a picture.
import type { LanewayViewer } from 'laneway/element';
import type { Changes } from '../changes.ts';
import { create, find, withAttributes } from '../dom.ts';
import { download } from '../download.ts';
import { messageOf } from '../errors.ts';
import { row } from '../kit/fields.ts';
import { onLanguage, t } from '../language.ts';
import { embeddedLink, LINK_TAG } from '../links/embedded.ts';
import type { LinkMaker } from '../links/link-maker.ts';
import { sharedLink, wholeLink } from '../links/shared-links.ts';
import type { ShownMap } from '../maps/shown-map.ts';
import './share.css';

/** The template is the app with its engine in one file. scripts/pages.mjs builds it. */
const TEMPLATE = './page-template.txt';

/** All that comes from the map goes in as base64url, so none of it can be read as HTML. */
async function exportedPage(linking: Promise<string>): Promise<Blob> {
  const [link, response] = await Promise.all([linking, fetch(TEMPLATE).catch((): undefined => undefined)]);
  const template = response?.ok ? await response.text() : '';
  const tagStart = template.lastIndexOf(LINK_TAG);
  if (tagStart < 0) throw new Error(t('The page template could not be fetched.'));
  const tagEnd = tagStart + LINK_TAG.length;
  return new Blob([template.slice(0, tagEnd), link, template.slice(tagEnd)], { type: 'text/html' });
}

/** The field is empty while the camera moves, and is filled once nothing has changed for this long. */
const QUIET_MS = 120;

export function setUpSharing(viewer: LanewayViewer, shown: ShownMap, links: LinkMaker, changes: Changes): void {
  const panel = find('#sharing', HTMLElement);
  const note = withAttributes(create('p'), { id: 'share-note', role: 'status' });
  const field = withAttributes(create('input'), { id: 'link', type: 'text', readonly: '' });
  const copy = withAttributes(create('button'), { id: 'copy', class: 'primary' });
  const savePage = withAttributes(create('button'), { id: 'save-page', class: 'plain' });
  const savePicture = withAttributes(create('button'), { id: 'save-picture', class: 'plain' });
  const label = (): void => {
    field.setAttribute('aria-label', t('Link'));
    copy.textContent = t('Copy');
    savePage.textContent = t('Save as one HTML file');
    savePicture.textContent = t('Save a picture');
  };
  panel.append(note, row(field, copy), row(savePage, savePicture));
  onLanguage(label);
  label();
  const attempt = (job: () => Promise<void>) => (): void =>
    void job().catch((error: unknown): void => void (note.textContent = messageOf(error)));

  /** Counts the links that have been asked for, so that a slow one cannot replace a later one. */
  let turn = 0;
  const show = (address: string): void => {
    if (field.value === address) return;
    field.value = address;
    copy.textContent = t('Copy');
  };
  const refresh = async (): Promise<void> => {
    const ownTurn = ++turn;
    if (panel.hidden) return show('');
    const link = await (embeddedLink ? undefined : sharedLink(links, shown))?.catch((cause: unknown): never => {
      show('');
      // Optional: only the console shows a cause.
      throw new Error(t('The file can no longer be read. Open it again.'), { cause });
    });
    if (ownTurn !== turn) return;
    show(link ? `${location.href.split('#')[0]}#${link}` : '');
    field.hidden = copy.hidden = !link;
    savePage.hidden = !!embeddedLink;
    if (embeddedLink) note.textContent = t('To share this view, pass on this file.');
    else if (!viewer.map) note.textContent = t('No map is open.');
    else if ((links.collectState().recording as { isTooLarge?: boolean } | undefined)?.isTooLarge)
      note.textContent = t('The recording is too large for a link or an HTML file. Send its own file too.');
    else if (!link)
      note.textContent = t(
        'This is too large for a link. The HTML file holds everything, and opens without a network.',
      );
    else if (link.includes('&scenario='))
      note.textContent = t('The link holds this view and the address of the scenario.');
    else if (!shown.origin?.address)
      note.textContent = t('The link holds this view and the map itself. Nothing is uploaded.');
    else note.textContent = t('The link holds this view and the address of the map.');
  };
  find('nav', HTMLElement).addEventListener('click', attempt(refresh));
  for (const name of ['load', 'camerachange']) viewer.addEventListener(name, (): void => show(''));
  changes.whenQuiet(QUIET_MS, attempt(refresh));
  attempt(refresh)();
  field.addEventListener('focus', (): void => field.select());
  copy.addEventListener(
    'click',
    attempt(async (): Promise<void> => {
      await refresh();
      field.select(); // A page without HTTPS has no clipboard, but the user can still copy the selected text.
      await navigator.clipboard?.writeText(field.value);
      if (navigator.clipboard) copy.textContent = t('Copied');
    }),
  );
  savePage.addEventListener(
    'click',
    attempt(async (): Promise<void> =>
      download(await exportedPage(wholeLink(links, shown, viewer.source)), `${shown.fileName}.html`),
    ),
  );
  savePicture.addEventListener(
    'click',
    attempt(async (): Promise<void> => download(await viewer.toBlob(), `${shown.fileName}.png`)),
  );
}
