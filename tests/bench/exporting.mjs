// From bytes to a GLB, against loading and meshing alone.
import { loadMap } from 'laneway';
import { exportMap } from 'laneway/export';
import { race } from './measure.mjs';

export async function measureExporting(bytes) {
  let size;
  const withMap = (job) => async () => {
    const map = await loadMap(bytes);
    await job(map);
    map.dispose();
  };
  const times = await race(
    {
      mesh: withMap((map) => map.buildMesh()),
      glb: withMap(async (map) => void (size = (await exportMap(map, { format: 'glb' })).files[0].bytes.length)),
    },
    9,
    2,
  );
  return {
    'bytes to GLB, ms': times.glb,
    '  times loading and meshing': times.glb / times.mesh,
    'GLB, MB': size / 1e6,
  };
}
