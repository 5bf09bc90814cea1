// The list of the problems that the loader has met. A click flies to the spot and shows the XML there.
import type { Diagnostic } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import { create, find } from '../dom.ts';
import { messageElement } from '../errors.ts';
import { flyToProblem } from '../kit/marker.ts';
import { isChinese, onLanguage, t } from '../language.ts';
import { CHINESE_HEADINGS } from './diagnostic-headings.ts';
import { XmlExcerpts } from './xml-excerpts.ts';
import './problem-list.css';

function buttonFor({ severity, code, message, line, count, road }: Diagnostic): HTMLElement {
  const facts = [
    t(severity),
    code,
    t('line {}', line),
    road !== undefined && t('road {}', road),
    count > 1 && t('{} times', count),
  ];
  const heading = isChinese() ? [create('b', CHINESE_HEADINGS[code] ?? code)] : [];
  const button = create(
    'button',
    ...heading,
    messageElement(message),
    create('small', facts.filter(Boolean).join(' · ')),
  );
  button.className = severity;
  return button;
}

export function setUpProblemList(viewer: LanewayViewer, addFindings: (host: HTMLElement) => void): void {
  const list = find('#problems', HTMLElement);
  let excerpts = new XmlExcerpts(viewer);

  const choose = async (diagnostic: Diagnostic, item: HTMLElement): Promise<void> => {
    flyToProblem(viewer, diagnostic);
    // A later choice takes this element out of the page, so a slow answer cannot show in the wrong place.
    const xml = Object.assign(create('pre'), { hidden: true });
    list.querySelector('pre')?.remove();
    item.append(xml);
    await excerpts.show(diagnostic, (rows): void => {
      xml.replaceChildren(...rows);
      xml.hidden = false;
      // Where the excerpt is taller than the panel, its marked row matters most.
      for (const part of [xml, xml.querySelector('mark')]) part?.scrollIntoView({ block: 'nearest' });
    });
  };

  const itemFor = (diagnostic: Diagnostic): HTMLElement => {
    const button = buttonFor(diagnostic);
    const item = create('li', button);
    button.addEventListener('click', (): void => void choose(diagnostic, item));
    return item;
  };

  const refresh = (): void => {
    const diagnostics = viewer.map?.diagnostics ?? [];
    list.replaceChildren(...(diagnostics.length ? diagnostics.map(itemFor) : [create('li', t('None found.'))]));
  };
  viewer.addEventListener('load', (): void => {
    excerpts.dispose();
    excerpts = new XmlExcerpts(viewer);
    refresh();
  });
  onLanguage(refresh);
  refresh();
  addFindings(find('#findings', HTMLElement));
}
