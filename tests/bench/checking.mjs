// The full check of a file, and an edit up to its new mesh, each against loading that file.
import { loadMap } from 'laneway';
import { openDocument } from 'laneway/document';
import { makeReady } from './loading.mjs';
import { race } from './measure.mjs';

export const CHECK = 'bytes to all findings, ms';
export const EDIT = 'an edit to its mesh, ms';

export async function measureChecking(bytes) {
  const map = await loadMap(bytes);
  const road = map.roadIds[map.roadIds.length >> 1];
  map.dispose();
  const edited = await openDocument(bytes);
  let speed = 10;
  let findings;
  const contenders = {
    ready: () => makeReady(bytes),
    async check() {
      const document = await openDocument(bytes);
      findings = await document.check();
      document.dispose();
    },
    async edit() {
      edited.setSpeedLimit({ road }, speed++);
      await makeReady(edited.save());
    },
  };
  const times = await race(contenders, bytes.length > 1e8 ? 3 : 7, bytes.length > 1e8 ? 0 : 2);
  edited.dispose();
  return {
    [CHECK]: times.check,
    '  the check, times loading': times.check / times.ready,
    '  findings': findings.length,
    [EDIT]: times.edit,
    '  the edit, times loading': times.edit / times.ready,
  };
}
