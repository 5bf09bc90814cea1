import type { Command } from './command.ts';
import { PLACE_FLAGS } from './queries.ts';

export const runCommand: Command = {
  summary: 'Drive a controller through traffic, and score each run',
  operands: ['MAP_OR_LINK'],
  notes: [
    "A link to a demo, or a file or exported page that holds one, gives the map and the options' defaults.",
    'A PLACE is X,Y[,Z] or ROAD:LANE:S. The exit status is 1 if any run fails.',
  ],
  flags: {
    controller: 'FILE: a script that defines function control(observation); it runs with your rights',
    follower: 'let the built-in follower drive',
    seeds: 'COUNT: how many runs to make, each with the next seed; 1 by default',
    seed: 'NUMBER: the first seed; 1 by default',
    from: "PLACE: the start; the playground's by default",
    to: 'PLACE: the goal; about 900 m away by default',
    vehicles: 'COUNT: of traffic; 30 by default',
    pedestrians: 'COUNT: near the start; none by default',
    'time-limit': 'SECONDS: simulated; by default 120, and 1 for every 2 m of the route',
    'pass-mark': 'SCORE: the least that passes, from 0 to 100; 90 by default',
    'answer-limit': 'SECONDS: of real time for each answer; 3 by default',
    jobs: 'COUNT: how many runs go on at once; one for each core by default',
    output: 'OUT: write a report, as .json, .xml (JUnit) or .txt; may be repeated',
    format: 'NAME: text, json or junit; of OUT, or else of what is printed',
    app: 'URL: where the app is served, for the links',
    'map-url': 'URL: where the map is served, so that the links need not hold it',
    map: "FILE: the map, in place of a link's",
    'show-code': "print a link's code, and run nothing",
    'trust-code': "run a link's code, with your rights",
    ...PLACE_FLAGS,
  },
  run: async (flags): Promise<number> => (await import('./running/run-demos.ts')).runDemos(flags),
};
