// Usage: node examples/cluster/feed.mjs PORT. Sends a drive through the sample town, ten times a second.
import { loadMap } from 'laneway';
import { Vector3 } from 'three';
import { WebSocketServer } from 'ws';

const map = await loadMap(new URL('../../dist/app/sample-town.xodr', import.meta.url));
const lanes = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1));
const streets = lanes.filter(({ type, road }) => type === 'driving' && !map.road(road).junction);
const anywhere = (lane = streets[Math.floor(Math.random() * streets.length)]) => ({
  ...lane,
  s: (lane.sStart + lane.sEnd) / 2,
});
const cars = Array.from({ length: 10 }, (_, id) => ({
  id,
  kind: ['car', 'car', 'bus', 'car', 'truck'][id % 5],
  ahead: [],
}));

/** Moves a car along its route. At the goal it takes another, from which there is a way back. */
function drive(car, metres) {
  while (!car.ahead.length) {
    const [from, to] = [car.trip?.to ?? anywhere(), anywhere()];
    const route = map.route(to, from) && map.route(from, to);
    if (route?.length > 100) Object.assign(car, { trip: { id: Math.random(), from, to }, ahead: [...route.points] });
  }
  const [at, next] = [(car.at ??= new Vector3(...car.ahead)), new Vector3(...car.ahead)];
  const gap = at.distanceTo(next);
  if (gap <= metres) return drive(Object.assign(car, { at: next, ahead: car.ahead.slice(3) }), metres - gap);
  const heading = Math.atan2(next.y - at.y, next.x - at.x);
  return { id: car.id, kind: car.kind, ...at.lerp(next, metres / gap), heading };
}

const server = new WebSocketServer({ host: '127.0.0.1', port: Number(process.argv[2]) });
setInterval(() => {
  if (!server.clients.size) return;
  const [ego, ...actors] = cars.map((car) => drive(car, 0.8 + 0.02 * car.id));
  const { key } = map.locate(ego, { maxDistance: 9 });
  const lights = map.signals.filter(({ kind }) => kind === 'trafficLight');
  const signals = Object.fromEntries(lights.map((light) => [light.id, light.lanes.includes(key) ? 'green' : 'red']));
  const message = JSON.stringify({ ego: { ...ego, speed: 8 }, actors, signals, trip: cars[0].trip });
  for (const client of server.clients) client.send(message);
}, 100);
