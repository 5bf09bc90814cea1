// The HUD shows manoeuvres, lights and limits. This picks what else on the horizon a driver should know.

/** A notice comes up this many metres before its place. */
const NOTICE_METRES = 60;

/** Gives the words for an event, or nothing. */
export function noticeOf({ type, distance, rule, yieldsTo, lanes, turn, kind }) {
  if (distance > NOTICE_METRES || distance === 0) return '';
  if (type === 'stopLine' && kind === 'stop') return 'Stop ahead';
  if (type === 'junction' && rule !== 'lights' && yieldsTo.length) return 'Give way ahead';
  if (type === 'laneEnds' && !lanes) return 'Your lane ends';
  if (type === 'bend') return `Sharp bend to the ${turn}`;
  return { crosswalk: 'Crosswalk ahead', tunnel: 'Tunnel ahead' }[type] ?? '';
}
