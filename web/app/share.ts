// The panel that turns the view into a link, a single HTML file or a picture.
import type { LanewayViewer } from 'laneway/element';
import { messageOf } from '../core/errors.ts';
import { download, find } from './dom.ts';
import { embeddedLink } from './embedded.ts';
import { t } from './language.ts';
import type { Opener } from './opening.ts';

/** The app with its engine in one file; scripts/pages.mjs builds it. */
const TEMPLATE = './page-template.txt';
const LINK_SLOT = '<script type="text/plain" id="laneway-link">';

/** All that comes from the map goes in as base64url, so none of it can be read as HTML. */
async function exportedPage(opener: Opener): Promise<Blob> {
  const [link, response] = await Promise.all([opener.wholeLink(), fetch(TEMPLATE).catch((): undefined => undefined)]);
  const template = response?.ok ? await response.text() : '';
  const slot = template.lastIndexOf(LINK_SLOT) + LINK_SLOT.length;
  if (slot < LINK_SLOT.length) throw new Error(t('The page template could not be fetched.'));
  return new Blob([template.slice(0, slot), link, template.slice(slot)], { type: 'text/html' });
}

export function setUpSharing(viewer: LanewayViewer, opener: Opener): void {
  const [panel, note, field] = [
    find('#sharing', HTMLElement),
    find('#share-note', HTMLElement),
    find('#link', HTMLInputElement),
  ];
  const [copy, savePage] = [find('#copy', HTMLElement), find('#save-page', HTMLElement)];
  const attempt = (job: () => Promise<void>) => (): void =>
    void job().catch((error: unknown): void => void (note.textContent = messageOf(error)));

  const refresh = async (): Promise<void> => {
    if (panel.hidden) return;
    const link = embeddedLink ? undefined : await opener.link();
    field.value = link ? `${location.href.split('#')[0]}#${link}` : '';
    field.hidden = copy.hidden = !link;
    savePage.hidden = !!embeddedLink;
    copy.textContent = t('Copy');
    if (embeddedLink) note.textContent = t('To share this view, pass on this file.');
    else if (!viewer.map) note.textContent = t('No map is open.');
    else if (!link)
      note.textContent = t(
        'This is too large for a link. The HTML file holds everything, and opens without a network.',
      );
    else if (opener.isLocal) note.textContent = t('The link holds this view and the map itself. Nothing is uploaded.');
    else note.textContent = t('The link holds this view and the address of the map.');
  };
  find('nav', HTMLElement).addEventListener('click', attempt(refresh));
  for (const name of ['load', 'select', 'pointerup', 'keyup']) viewer.addEventListener(name, attempt(refresh));
  field.addEventListener('focus', (): void => field.select());
  copy.addEventListener(
    'click',
    attempt(async (): Promise<void> => {
      await refresh();
      field.select(); // a page without HTTPS has no clipboard, and the user can still copy this
      await navigator.clipboard?.writeText(field.value);
      if (navigator.clipboard) copy.textContent = t('Copied');
    }),
  );
  savePage.addEventListener(
    'click',
    attempt(async (): Promise<void> => download(await exportedPage(opener), `${opener.fileName}.html`)),
  );
  find('#save-picture', HTMLElement).addEventListener(
    'click',
    attempt(async (): Promise<void> => download(await viewer.toBlob(), `${opener.fileName}.png`)),
  );
}
