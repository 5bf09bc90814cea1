#include "guide/events.h"

#include "guide/bends.h"
#include "guide/event_list.h"
#include "guide/junction_events.h"
#include "guide/landmarks.h"
#include "query/speeds.h"

// All of these are in metres.
#define SLIVER 0.05 // The limit of a piece that is shorter than this is not announced.
#define SAME_SIGNAL 50.0 // One signal may apply at several places within this distance, and is announced once.
#define SAME_CROSSWALK 12.0 // The edges of one crosswalk lie no further apart along the path.
#define TOUCHING 1.0 // Stretches of one type with a gap of no more than this are one.
#define PAINTED_TWICE 3.0 // A file may give a crosswalk both as an object and as a signal, this near to each other.

// Adds the limit that holds just after `s`, whether or not it differs from that before.
static void add_limit(Guide *guide, const Piece *piece, double s) {
  double after = s + way_sign(piece->way) * 2 * JUST_BEFORE, u = piece_u(guide, piece, s);
  if (!piece_holds(piece, s) || (s != piece->from && fabs(s - piece->to) <= S_TOLERANCE)) return;
  SpeedLimit limit = way_speed_limit(guide->map, piece->way, after, guide->options.vehicle);
  add_event(guide, (xodr_event){.type = XODR_EVENT_SPEED_LIMIT, .value = limit.max, .key = limit.signal}, u, u);
}

static void add_limits(Guide *guide, const Piece *piece) {
  const Map *map = guide->map;
  if (piece->end - piece->start < SLIVER && piece > guide->path.items && piece->end > guide->here) return;
  add_limit(guide, piece, piece->from);
  FOR_RANGE(i, way_lane(map, piece->way)->speeds) add_limit(guide, piece, map->speeds.items[i].s);
  FOR_RANGE(i, way_road(map, piece->way)->road_types) add_limit(guide, piece, map->road_types.items[i].s);
  Range posts = way_posts(map, piece->way);
  FOR_RANGE(i, posts) {
    const SpeedPost *post = &map->speed_posts.items[i];
    add_limit(guide, piece, post->s);
    if (isfinite(post->reach)) add_limit(guide, piece, post->s + way_sign(piece->way) * post->reach);
  }
}

// The line may lie on an earlier piece, or beside one. If the path starts past it, there is no event.
static void add_stop_line(Guide *guide, const Piece *piece, const Landmark *mark) {
  for (const Piece *own = piece; own->end > piece->start - 4 * SAME_SIGNAL; own--) {
    if (are_abreast(guide->map, own->way, mark->stop_way) && (own == piece || piece_holds(own, mark->stop_s))) {
      double u = piece_u(guide, own, mark->stop_s);
      add_event(guide, (xodr_event){.type = XODR_EVENT_STOP_LINE, .key = mark->key}, u, u);
      return;
    }
    if (own == guide->path.items) return;
  }
}

static void add_landmarks(Guide *guide, const Piece *piece) {
  const Map *map = guide->map;
  Range marks = way_landmarks(guide, piece->way);
  double sign = way_sign(piece->way);
  FOR_RANGE(i, marks) {
    Landmark mark = guide->landmarks.items[i];
    const Signal *signal = mark.type == XODR_EVENT_SIGNAL ? map_signal(map, mark.key) : NULL;
    if ((mark.s - piece->to) * sign > S_TOLERANCE || (piece->from - mark.end) * sign > S_TOLERANCE ||
        (signal && !(signal_users(signal) >> guide->options.vehicle & 1)))
      continue;
    double from = piece_u(guide, piece, mark.s), to = lesser(piece_u(guide, piece, mark.end), piece->end);
    xodr_event event = {.type = mark.type, .key = mark.key};
    if (mark.type == XODR_EVENT_LANE_BEGINS || mark.type == XODR_EVENT_LANE_ENDS)
      event.lane_offset = lanes_left(piece->way, way_of(mark.key, sign < 0));
    if (mark.type == XODR_EVENT_JUNCTION) add_through_junction(guide, piece, &mark, from, to);
    else add_event(guide, event, from, to);
    if (mark.stop_way != NONE) add_stop_line(guide, piece, &mark);
  }
}

// Whether the later event adds nothing to the earlier one, but perhaps length.
static bool continues(const xodr_event *earlier, const xodr_event *later) {
  double gap = later->distance - earlier->distance - earlier->length;
  bool has_same_key = earlier->key == later->key;
  switch (later->type) {
  case XODR_EVENT_CROSSWALK: return gap <= (has_same_key ? SAME_CROSSWALK : PAINTED_TWICE);
  case XODR_EVENT_TUNNEL:
  case XODR_EVENT_BRIDGE: return gap <= TOUCHING;
  case XODR_EVENT_JUNCTION: return earlier->index == later->index && gap <= TOUCHING;
  case XODR_EVENT_BRANCH: return earlier->index == later->index && earlier->turn == later->turn && gap <= TOUCHING;
  case XODR_EVENT_SIGNAL:
  case XODR_EVENT_STOP_LINE: return has_same_key && gap <= SAME_SIGNAL;
  default: return has_same_key && later->key && gap <= TOUCHING;
  }
}

// Joins an event to one of the first `count`, if it continues that.
static bool join(xodr_event *events, uint32_t count, const xodr_event *event, xodr_event **latest) {
  bool is_stretch = event->type == XODR_EVENT_CROSSWALK || event->type == XODR_EVENT_JUNCTION ||
                    event->type == XODR_EVENT_TUNNEL || event->type == XODR_EVENT_BRIDGE;
  for (uint32_t i = count; !is_stretch && i-- > 0 && events[i].distance >= event->distance - SAME_SIGNAL;) {
    if (events[i].type == event->type && continues(&events[i], event)) return true;
  }
  xodr_event *earlier = latest[event->type];
  if (!is_stretch || !earlier || !continues(earlier, event)) return false;
  // A branch off the main road of a virtual junction says more than the road's running through it.
  xodr_event joined = event->type == XODR_EVENT_JUNCTION && event->turn != XODR_ARROW_STRAIGHT ? *event : *earlier;
  joined.length = greater(earlier->length, event->distance + event->length - earlier->distance);
  joined.distance = earlier->distance;
  *earlier = joined;
  return true;
}

static bool is_same_speed(double first, double second) { return first == second || (isnan(first) && isnan(second)); }

// Sorts the events, and keeps one of each thing. The first stays the limit at the start.
static void join_events(Guide *guide) {
  xodr_event *events = guide->events.items, *latest[XODR_EVENT_BEND + 1] = {events};
  SORT_RECORDS(&guide->error, guide->events, SINCE(guide->events, 1));
  uint32_t kept = 1;
  FOR_RANGE(i, SINCE(guide->events, 1)) {
    xodr_event event = events[i], *limit = latest[XODR_EVENT_SPEED_LIMIT];
    if (event.type == XODR_EVENT_SPEED_LIMIT && event.distance <= limit->distance + 2 * JUST_BEFORE) {
      limit->value = event.value;
      limit->key = event.key;
    } else if (event.type == XODR_EVENT_SPEED_LIMIT ? !is_same_speed(limit->value, event.value)
                                                    : !join(events, kept, &event, latest)) {
      latest[event.type] = &events[kept];
      events[kept++] = event;
    }
  }
  guide->events.count = kept;
}

// Keeps what lies between the start and the end of the horizon.
static void crop_events(Guide *guide) {
  uint32_t kept = 0;
  FOR_RANGE(i, SINCE(guide->events, 0)) {
    xodr_event event = guide->events.items[i];
    double end = event.distance + event.length;
    if (end < (event.length > 0 ? S_TOLERANCE : -S_TOLERANCE) || event.distance > guide->length + S_TOLERANCE) continue;
    event.distance = clamp(event.distance, 0, guide->length);
    event.length = clamp(end, event.distance, guide->length) - event.distance;
    // Until now a junction's `key` has held where its lanes start.
    if (event.type == XODR_EVENT_JUNCTION) {
      event.lanes = event.lane_count ? guide->keys.items + event.key : NULL;
      event.key = 0;
    }
    guide->events.items[kept++] = event;
  }
  guide->events.count = kept;
}

void list_events(Guide *guide, const xodr_frenet *frame) {
  guide->events.count = guide->keys.count = 0;
  PUSH(&guide->error, guide->events, (xodr_event){.type = XODR_EVENT_SPEED_LIMIT, .value = NAN});
  FOR_RANGE(i, SINCE(guide->path, 0)) {
    add_limits(guide, &guide->path.items[i]);
    add_landmarks(guide, &guide->path.items[i]);
    add_forks(guide, &guide->path.items[i]);
  }
  if (failed(&guide->error)) return;
  join_events(guide);
  add_bends(guide, frame);
  crop_events(guide);
  SORT_RECORDS(&guide->error, guide->events, SINCE(guide->events, 0));
}

bool xodr_look_ahead(xodr_guide *guide, xodr_lane_place from, const xodr_route *route,
                     const xodr_horizon_options *options, xodr_horizon *out, xodr_error *error) {
  xodr_frenet frame = {0};
  if (lay_path(guide, from, route, options ? *options : xodr_horizon_defaults())) frame = build_frame(guide);
  if (frame.point_count) list_events(guide, &frame);
  if (!guide_end(guide, error)) return false;
  *out = (xodr_horizon){guide->length, frame, guide->events.items, guide->events.count};
  return true;
}
