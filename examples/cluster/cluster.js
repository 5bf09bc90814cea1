// Shows a vehicle's feed: its pose, the traffic around it, the lights, and the way to its goal.
import { indicatorsFor, marked } from './assistant.js';
import { offerBrands } from './brands.js';
import { acceptModels } from './models.js';
import { noticeOf } from './notices.js';
import { drawPaths } from './paths.js';

const [viewer, note] = document.querySelectorAll('laneway-viewer, p');
const port = Number(new URLSearchParams(location.search).get('port') ?? Number(location.port) + 1); // of feed.mjs
let goal = null;
let isLoading = false;

function say(text) {
  if (note.textContent !== text) note.textContent = text;
}

function reroute(lane) {
  const route = lane && goal && viewer.map.route(lane, goal);
  if (route) viewer.setRoute(route);
}

function show(message) {
  viewer.setEgo({ ...message.ego, lights: { ...indicatorsFor(viewer.egoStatus), ...message.ego.lights } });
  viewer.setActors(marked(message.actors, viewer.egoStatus));
  viewer.setSignalStates(message.signals, { ignoreUnknown: true });
  const isNewGoal = JSON.stringify(message.goal) !== JSON.stringify(goal);
  goal = message.goal;
  if (isNewGoal) viewer.setRoute(null);
  if (!viewer.route) reroute(viewer.ego);
  drawPaths(viewer, message.actors);
  say(viewer.egoStatus.horizon?.events.map(noticeOf).find(Boolean) ?? '');
}

acceptModels(viewer);
offerBrands(viewer, document.querySelector('select'));
viewer.addEventListener('offroute', ({ detail }) => reroute(detail.lane));
viewer.addEventListener('load', () => (isLoading = false));
viewer.addEventListener('stalechange', ({ detail }) => {
  if (!detail.ego) return;
  drawPaths(viewer, []);
  if (!note.textContent.includes('Reconnecting')) say('');
});

(function connect() {
  const socket = new WebSocket(`ws://${location.hostname}:${port}`);
  socket.addEventListener('message', ({ data }) => {
    // A feed that drives on another map sends that first.
    if (data instanceof Blob) {
      isLoading = true;
      viewer.setEgo(null);
      viewer.open(data);
    } else if (viewer.map && !isLoading) show(JSON.parse(data));
  });
  socket.addEventListener('close', () => {
    say('No vehicle data. Reconnecting…');
    setTimeout(connect, 1000);
  });
})();
