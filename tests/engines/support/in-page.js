// The tests add this script to each page. It records what goes wrong, and stands in for the user's hands and downloads.
window.faults = [];
addEventListener('error', ({ message }) => faults.push(message));
addEventListener('unhandledrejection', ({ reason }) => faults.push(String(reason)));
console.error = (...words) => faults.push(words.join(' '));

/** In Firefox, a driver's own script does not see the page's import map. */
window.importInPage = (name) => import(name);
window.$ = (selector) => document.querySelector(selector);
Object.defineProperty(window, 'viewer', { get: () => $('laneway-viewer') });

/** It goes by attributes, which is all that a screen reader has. */
window.named = (name) =>
  [...document.querySelectorAll('button, input, select')].find(
    (control) =>
      (
        control.getAttribute('aria-label') ??
        control.labels[0]?.firstChild.textContent ??
        control.textContent
      ).trim() === name,
  );

window.fill = (name, value) => {
  named(name).value = value;
  for (const type of ['input', 'change']) named(name).dispatchEvent(new Event(type, { bubbles: true }));
};

window.drop = (name, content) => {
  const dataTransfer = { files: [new File([content], name)] };
  dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }));
};

/** The files that the page has offered to save, by name. */
window.downloads = {};
{
  const blobs = new Map();
  const makeAddress = URL.createObjectURL.bind(URL);
  URL.createObjectURL = (blob) => {
    const address = makeAddress(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = function () {
    downloads[this.download] = blobs.get(this.href);
  };
}
