export { detectRecording, readRecording } from './read.ts';
export { createRecorder } from './recorder.ts';
export type * from './types.ts';
