// Usage: node examples/cluster/feed.mjs PORT. Sends a simulated drive through the sample town, ten times a second.
import { loadMap } from 'laneway';
import { createSimulation } from 'laneway/sim';
import { WebSocketServer } from 'ws';

const map = await loadMap(new URL('../../dist/app/sample-town.xodr', import.meta.url));
const stops = [map.locate({ x: 60, y: -2 }), map.locate({ x: -123, y: 2, z: 7 })];
const simulation = createSimulation(map, { seed: Date.now(), vehicles: 16, ego: stops[0] });
let trip = { id: 0, to: stops[0] };

function step() {
  const goal = map.lanePoint(trip.to);
  if (Math.hypot(simulation.ego.x - goal.x, simulation.ego.y - goal.y) < 5) {
    trip = { id: trip.id + 1, from: trip.to, to: stops[(trip.id + 1) % stops.length] };
    simulation.follow(map.route(trip.from, trip.to));
  }
  simulation.step(0.1);
  const { ego, signals, vehicles: cars } = simulation;
  const actors = Array.from(cars.id, (id, i) => ({
    id,
    x: cars.x[i],
    y: cars.y[i],
    z: cars.z[i],
    heading: cars.heading[i],
  }));
  return JSON.stringify({ ego, actors, signals, trip });
}

const server = new WebSocketServer({ host: '127.0.0.1', port: Number(process.argv[2]) });
setInterval(() => {
  const message = server.clients.size && step();
  for (const client of server.clients) client.send(message);
}, 100);
