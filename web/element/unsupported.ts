// In a browser that is too old, importing this module gives the tag to an element that says so.
// It comes before all other modules, since they may fail there.
import { LanewayError } from '../core/errors.ts';
import { isSupportedBrowser, unsupportedMessage } from '../core/support.ts';

const CARD_STYLE = 'margin:0;padding:16px;font:16px/1.4 sans-serif;color:#1d232b;background:#e9ece7';

function defineNotice(): void {
  class Notice extends HTMLElement {
    connectedCallback(): void {
      if (this.shadowRoot) return;
      const card = this.attachShadow({ mode: 'open' }).appendChild(document.createElement('p'));
      card.setAttribute('role', 'alert');
      card.setAttribute('part', 'status');
      card.style.cssText = CARD_STYLE;
      card.textContent = unsupportedMessage(this.closest('[lang]')?.getAttribute('lang') || navigator.language);
      const detail = new LanewayError('unsupported-browser', unsupportedMessage('en'));
      // The page's script adds its listeners after it has imported the element.
      setTimeout((): boolean => this.dispatchEvent(new CustomEvent('error', { detail })));
    }
  }
  customElements.define('laneway-viewer', Notice);
}

if (typeof customElements === 'object' && !customElements.get('laneway-viewer') && !isSupportedBrowser())
  defineNotice();
