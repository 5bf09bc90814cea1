// Lanes, a route and a car on a MapLibre map. The street map is made from the town itself, and so needs no tile server.
import { loadMap } from 'laneway';
import { exportMap } from 'laneway/export';
import { addToMapLibre } from 'laneway/maplibre';
import { Map as StreetMap } from 'maplibre-gl';

const map = await loadMap(new URL('/sample-town.xodr', location.href));
const { files } = await exportMap(map, { format: 'geojson', layers: ['objects'] });
const street = new StreetMap({
  container: 'street',
  canvasContextAttributes: { antialias: true },
  // Put the address of your own style here.
  style: {
    version: 8,
    sources: { town: { type: 'geojson', data: JSON.parse(new TextDecoder().decode(files[0].bytes)) } },
    layers: [
      { id: 'land', type: 'background', paint: { 'background-color': '#ece8df' } },
      {
        id: 'houses',
        type: 'fill-extrusion',
        source: 'town',
        filter: ['==', ['get', 'type'], 'building'],
        paint: { 'fill-extrusion-color': '#ddd3c4', 'fill-extrusion-height': ['get', 'height'] },
      },
    ],
  },
});

const lanes = addToMapLibre(street, map);
const route = map.route({ road: '2', lane: -1, s: 10 }, { road: '3', lane: -1, s: 60 });
const [x, y, z] = route?.points ?? [];
const { lon, lat } = lanes.georeference.toLonLat({ x, y });
street.jumpTo({ center: [lon, lat], zoom: 18.5, pitch: 55, bearing: 70 });
lanes.addLine(route?.points ?? [], { width: 1.2, chevrons: true });
lanes.setEgoVehicle({ x, y, z });
lanes.setActors([{ id: 'bus', kind: 'bus', x: x + 25, y }]);

street.on('click', async ({ point }) => {
  const found = await lanes.pickFeature(point);
  const output = document.querySelector('output');
  lanes.setHighlight({ selected: found?.key ?? 0 });
  if (output && found?.type === 'lane') output.textContent = `Road ${found.position.road}, lane ${found.position.lane}`;
  if (output && found?.type === 'actor') output.textContent = `The ${found.actor.id}`;
});
