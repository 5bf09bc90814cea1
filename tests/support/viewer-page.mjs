// A page with one <laneway-viewer> in it.

/** It has `viewer`; `next(name)`, which waits for one of its events; and `record(name)`, which lists their details. */
export async function addViewer(page, attributes = {}) {
  // As text, since vitest rewrites import() in functions.
  await page.evaluate("import('laneway/element').then(() => {})");
  await page.evaluate(async (given) => {
    window.viewer = document.createElement('laneway-viewer');
    for (const [name, value] of Object.entries(given)) viewer.setAttribute(name, value);
    window.next = (name) =>
      new Promise((resolve) => viewer.addEventListener(name, ({ detail }) => resolve(detail), { once: true }));
    window.record = (name) => {
      const details = [];
      viewer.addEventListener(name, ({ detail }) => details.push(detail));
      return details;
    };
    window.refusal = (job) =>
      Promise.resolve()
        .then(job)
        .then(
          () => 'accepted',
          ({ code }) => code,
        );
    /** The colour at a pixel of the canvas. */
    window.colorAt = async (x, y) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(await createImageBitmap(await viewer.toBlob()), -x, -y);
      return [...pen.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
    };
    document.body.append(viewer);
    if (given.src) await next('load');
  }, attributes);
  return page;
}
