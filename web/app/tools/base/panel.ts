// The card in which the user names a tile server or chooses a GeoTIFF.
import { create, withAttributes } from '../../shell/dom.ts';
import { messageOf } from '../../shell/errors.ts';
import { field, fileButton, form, numberInput, row, statusLine, textButton } from '../../shell/kit/fields.ts';
import type { CardPanel, Shell } from '../../shell/tool.ts';
import type { Base } from './base.ts';
import { t } from './chinese.ts';
import { showNote } from './notes.ts';
import { choiceIn, isZoom, MAX_CREDIT, MAX_ZOOM, type ServerChoice, storeChoice, USUAL_MAX_ZOOM } from './stored.ts';

export type BasePanel = CardPanel & { render(): void };

function progressOf({ choice, status, host }: Base): string {
  if (!choice || !status) return '';
  if (status.loading) return t('Loading…');
  if (status.failed) return '';
  if ('name' in choice)
    return t(choice.key ? 'Showing {}.' : 'Showing {}. It is too large to be kept over a reload.', choice.name);
  if (!status.total) return t('The base is out of view.');
  return t('Showing tiles from {}, up to zoom {}.', host, status.level);
}

/** The fields start with the present tiles, or else with those that the user named last, on any map. */
function lastServer({ draft }: Shell, { choice }: Base): ServerChoice {
  const servers = [choice, choiceIn(draft.read())].flatMap((each) => (each && 'template' in each ? [each] : []));
  return servers[0] ?? { template: '', maxZoom: USUAL_MAX_ZOOM, credit: '' };
}

export function basePanel(shell: Shell, base: Base, onClose: () => void): BasePanel {
  const last = lastServer(shell, base);
  const placeholder = 'https://example.org/{z}/{x}/{y}.png';
  const address = Object.assign(create('input'), { value: last.template, placeholder, spellcheck: false });
  const credit = Object.assign(create('input'), { value: (base.choice ?? last).credit, maxLength: MAX_CREDIT });
  const zoom = Object.assign(numberInput(last.maxZoom, 1), { min: '0', max: String(MAX_ZOOM) });
  const progress = statusLine();
  const refusal = withAttributes(create('p'), { role: 'alert' });
  const note = withAttributes(create('div'), { role: 'alert' });
  let shownChoice = base.choice;

  const attempt = (job: () => Promise<unknown>): void => {
    refusal.textContent = '';
    job().catch((error: unknown): void => {
      refusal.textContent = messageOf(error);
      refusal.scrollIntoView({ block: 'nearest' });
    });
  };
  const showTiles = (): void =>
    attempt(async (): Promise<void> => {
      const maxZoom = zoom.value || zoom.validity.badInput ? zoom.valueAsNumber : USUAL_MAX_ZOOM;
      if (!isZoom(maxZoom)) throw new Error(t('The highest zoom must be a whole number from 0 to {}.', MAX_ZOOM));
      const choice = { template: address.value.trim(), maxZoom, credit: credit.value };
      await base.showTiles(choice);
      shell.draft.write(storeChoice(choice));
    });
  const clear = textButton(t('Clear'), (): void => attempt(async () => base.clear()));
  const render = (): void => {
    if (base.choice && base.choice !== shownChoice) credit.value = base.choice.credit;
    shownChoice = base.choice;
    if (progress.textContent !== progressOf(base)) progress.textContent = progressOf(base);
    clear.disabled = !base.choice;
    showNote(note, base);
  };

  for (const input of [address, zoom])
    input.addEventListener(
      'keydown',
      ({ key, isComposing }): unknown => key === 'Enter' && !isComposing && showTiles(),
    );
  credit.addEventListener('input', (): void => {
    // While another address is being typed, the credit is meant for that.
    const isForOther = base.choice && 'template' in base.choice && base.choice.template !== address.value.trim();
    if (!isForOther) base.setCredit(credit.value);
  });
  const body = form(
    field(t('Tile address'), address),
    field(t('Highest zoom'), zoom),
    field(t('Credit'), credit),
    row(
      textButton(t('Show tiles'), showTiles),
      fileButton(t('GeoTIFF…'), (file): void => attempt(() => base.showFile(file)), '.tif,.tiff'),
      clear,
    ),
    progress,
    refusal,
    note,
    create('p', t('The server learns where the map lies. A GeoTIFF stays on your machine.')),
  );
  body.classList.add('base-form');
  attempt(() => base.georeference());
  render();
  return { body, render, onReload: (): void => attempt(() => base.georeference()), close: onClose };
}
