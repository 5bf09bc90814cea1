// What a driving assistant adds to the feed: the lead vehicle, a warning, and the ego's indicators.
const HALF_LANE = 1.6;
const MAX_LEAD_METRES = 80;
/** The centres of two cars are this many metres apart when their bumpers touch. */
const BUMPERS = 4.5;
/** A lead vehicle that the ego would reach within these seconds gets a warning. */
const WARNING_SECONDS = 3;
const INDICATING_METRES = 40;

/** Gives the actors, with a highlight and a label on the nearest one in the ego's way. */
export function marked(actors, status) {
  if (!status?.horizon) return actors;
  const ahead = actors
    .map((actor) => ({ actor, ...status.horizon.project(actor) }))
    .filter(({ distance, lateral }) => distance > 0 && distance < MAX_LEAD_METRES && Math.abs(lateral) < HALF_LANE);
  ahead.sort((a, b) => a.distance - b.distance);
  const [lead] = ahead;
  if (!lead) return actors;
  const gap = Math.max(lead.distance - BUMPERS, 0);
  const highlight = gap < WARNING_SECONDS * (status.speed - lead.actor.speed) ? 'warning' : 'lead';
  return actors.map((actor) => (actor === lead.actor ? { ...actor, highlight, label: `${Math.round(gap)} m` } : actor));
}

/** The assistant signals each manoeuvre of the route. */
export function indicatorsFor(status) {
  const manoeuvre = status?.manoeuvre;
  if (!manoeuvre || manoeuvre.distance > INDICATING_METRES || manoeuvre.roundaboutExit) return {};
  return { [manoeuvre.direction === 'right' ? 'indicatorRight' : 'indicatorLeft']: 'flashing' };
}
