// Days of use must leave nothing behind.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, fixture, road } from '../support/maps.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const long = (count) => xodr(...Array.from({ length: count }, (_, id) => road({ id, x: 2100 * id })));
// The second has enough tiles to keep its worker.
const openPage = useBrowser({ '/small.xodr': fixture('furniture'), '/large.xodr': long(60) });

/** Counts what WebGL has made and not deleted, in contexts that are alive, and watches contexts and wasm instances. */
function watchResources() {
  const counts = new WeakMap();
  const watched = { contexts: [], instances: [] };
  const gl = WebGL2RenderingContext.prototype;
  for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'VertexArray', 'Program']) {
    for (const [verb, change] of Object.entries({ create: 1, delete: -1 })) {
      const original = gl[verb + kind];
      gl[verb + kind] = function (...args) {
        if (!counts.has(this)) watched.contexts.push(new WeakRef(this));
        counts.set(this, (counts.get(this) ?? 0) + change);
        return original.apply(this, args);
      };
    }
  }
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    watched.instances.push(new WeakRef(instance.exports.memory));
    return instance;
  };
  window.resources = () => {
    const [contexts, instances] = Object.values(watched).map((refs) => refs.flatMap((ref) => ref.deref() ?? []));
    return {
      contexts: contexts.length,
      objects: contexts
        .filter((context) => !context.isContextLost())
        .reduce((sum, context) => sum + counts.get(context), 0),
      wasmBytes: instances.reduce((sum, memory) => sum + memory.buffer.byteLength, 0),
    };
  };
}

/** The bytes of data on the heap. Compiled code is left out, since it grows for as long as V8 finds more to optimise. */
async function dataBytes(session) {
  let text = '';
  session.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => (text += chunk));
  await session.send('HeapProfiler.takeHeapSnapshot');
  const { snapshot, nodes } = JSON.parse(text);
  const fields = snapshot.meta.node_fields;
  const [type, size] = ['type', 'self_size'].map((name) => fields.indexOf(name));
  const leftOut = ['code', 'native'].map((name) => snapshot.meta.node_types[type].indexOf(name));
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length)
    if (!leftOut.includes(nodes[at + type])) bytes += nodes[at + size];
  return bytes;
}

async function measure(page) {
  const session = await page.context().newCDPSession(page);
  await page.waitForTimeout(600);
  for (let round = 0; round < 3; round++) await session.send('HeapProfiler.collectGarbage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  return {
    heap: await dataBytes(session),
    counts: {
      ...(await page.evaluate(() => resources())),
      nodes,
      listeners: jsEventListeners,
      workers: page.workers().length,
    },
  };
}

test('200 cycles of adding, loading and removing the element', { timeout: 400_000 }, async () => {
  const page = await openPage('/tests/browser/blank.html');
  await page.evaluate(watchResources);
  await page.evaluate("import('laneway/element').then(() => {})");
  const cycle = (count) =>
    page.evaluate(async (cycles) => {
      for (let i = 0; i < cycles; i++) {
        const viewer = Object.assign(document.createElement('laneway-viewer'), {
          src: i % 2 ? '/large.xodr' : '/small.xodr',
          style: 'width: 64px; height: 48px',
        });
        viewer.setEgo({ x: 5, y: -2 });
        await new Promise((resolve) => document.body.appendChild(viewer).addEventListener('load', resolve));
        await new Promise(requestAnimationFrame);
        viewer.remove();
      }
    }, count);
  await cycle(20);
  const before = await measure(page);
  await cycle(180);
  const after = await measure(page);
  expect(after.counts).toEqual({ ...before.counts, objects: 0, wasmBytes: 0, workers: 0 });
  expect(after.heap - before.heap).toBeLessThan(200_000);
});

test('100,000 ego updates, with actors and new routes', async () => {
  const page = await openPage('/tests/browser/blank.html');
  await page.evaluate(watchResources);
  await addViewer(page, { src: '/large.xodr', view: 'chase top', hud: '', style: 'width: 160px; height: 100px' });
  const drive = (count) =>
    page.evaluate(async (updates) => {
      for (let i = 0; i < updates; i++) {
        viewer.setEgo({ x: 1 + (i % 980) / 10, y: i % 1960 < 980 ? -2 : 2, time: i / 100 });
        if (i % 1000) continue;
        viewer.setRoute(viewer.map.route({ road: '0', lane: -1, s: 1 }, { road: '0', lane: -1, s: 99 }));
        viewer.setActors(Array.from({ length: 50 }, (_, id) => ({ id: i + id, x: 2 * id, y: 2 })));
        await viewer.settled();
      }
    }, count);
  await drive(10_000);
  const before = await measure(page);
  await drive(100_000);
  const after = await measure(page);
  expect(after.counts).toEqual(before.counts);
  expect(after.heap - before.heap).toBeLessThan(200_000);
});
