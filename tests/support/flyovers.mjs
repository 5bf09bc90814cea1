// A map whose roads lie above each other. All but the bridge run east along y = 0.
import { cubic, document, road } from './maps.mjs';

const raised = (height, grade) => `<elevationProfile>${cubic('elevation', height, grade)}</elevationProfile>`;

export const flyovers = document(
  road({ id: 'ground', length: 400 }),
  road({ id: 'bridge', x: 50, y: -50, hdg: Math.PI / 2, inner: raised(6) }),
  road({ id: 'deck', x: 200, y: 0.5, length: 300, inner: raised(7) }),
  road({ id: 'ramp', x: 600, length: 200, inner: raised(0, 0.05) }),
  road({ id: 'beneath', x: 700 }),
);
