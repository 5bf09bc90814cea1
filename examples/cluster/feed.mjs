// Usage: node examples/cluster/feed.mjs PORT [MAP]. Sends a simulated drive, ten times a second. Without a map, it drives
// through the sample town.
import { readFile } from 'node:fs/promises';
import { loadMap } from 'laneway';
import { createSimulation } from 'laneway/sim';
import { WebSocketServer } from 'ws';
import { passersBy } from './passers-by.mjs';
import { tripOn } from './trips.mjs';

const [port, path] = process.argv.slice(2);
const bytes = await readFile(path ?? new URL('../../dist/app/sample-town.xodr', import.meta.url));
const map = await loadMap(bytes);
let trip = tripOn(map);
const simulation = createSimulation(map, { seed: Date.now(), vehicles: 40, ego: trip.from });
simulation.follow(trip.route);
let passersByAt = passersBy(map, trip.route);

/** A receiver's fixes are off by a bias that drifts, and by a little noise. */
function fixOf({ x, y, z, heading, speed, brake }, time) {
  const error = (phase) => 0.5 * Math.sin(time / 10 + phase) + 0.2 * (Math.random() - 0.5);
  const lights = brake > 0 ? { brakeLights: 'on' } : {};
  return { x: x + error(0), y: y + error(2), z, heading, speed, time, accuracy: 0.5, lights };
}

/** The simulation has no vans or motorcycles, so some of its cars play them. */
const CAST = ['car', 'car', 'van', 'car', 'motorcycle'];

function actorsOf({ id: ids, kind, x, y, heading, speed }) {
  return Array.from(ids, (id, i) => ({
    id,
    kind: kind[i] === 'car' ? CAST[id % CAST.length] : kind[i],
    x: x[i],
    y: y[i],
    heading: heading[i],
    speed: speed[i],
  }));
}

function step() {
  const goal = map.lanePoint(trip.to);
  if (Math.hypot(simulation.ego.x - goal.x, simulation.ego.y - goal.y) < 3) {
    trip = tripOn(map, trip.to);
    simulation.follow(trip.route);
    passersByAt = passersBy(map, trip.route);
  }
  simulation.step(0.1);
  const { ego, time, signals, vehicles } = simulation;
  const actors = [...actorsOf(vehicles), ...passersByAt(time)];
  return JSON.stringify({ ego: fixOf(ego, time), actors, signals, goal: trip.to });
}

const server = new WebSocketServer({ host: '127.0.0.1', port: Number(port) });
if (path) server.on('connection', (client) => client.send(bytes));
setInterval(() => {
  const message = server.clients.size && step();
  for (const client of server.clients) client.send(message);
}, 100);
