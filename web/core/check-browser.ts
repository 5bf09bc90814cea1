// This is built as a classic script, which runs even where no module can be parsed. In a browser that is too old, it puts a
// message in the place of each viewer. If its tag has `data-whole-page`, it replaces all of the page.
// Like support.ts, it keeps to the syntax of ES5.
import { isSupportedBrowser, unsupportedMessage } from './support.ts';

var isForWholePage = !!document.querySelector('script[data-whole-page]');

function showMessage(): void {
  var places = isForWholePage ? [document.body] : document.getElementsByTagName('laneway-viewer');
  // The app's markup is English until its script has run.
  var language = (!isForWholePage && document.documentElement.lang) || navigator.language;
  for (var i = 0; i < places.length; i++) {
    var card = document.createElement('p');
    card.setAttribute('role', 'alert');
    card.style.cssText = 'margin:0;padding:16px;font:16px/1.4 sans-serif;color:#1d232b;background:#e9ece7';
    card.textContent = unsupportedMessage(language);
    if (isForWholePage) places[i].textContent = '';
    places[i].appendChild(card);
  }
}

if (!isSupportedBrowser()) {
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', showMessage);
  else showMessage();
}
