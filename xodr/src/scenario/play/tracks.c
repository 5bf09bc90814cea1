#include "scenario/play/tracks.h"

#define SAG 0.001 // The lines between a curve's points stay within this many metres of it,
#define LONGEST_STEP 20.0 // and are at most this many long.
#define NURBS_STEP 0.25 // A NURBS has a point for about this many metres of its control polygon.
#define CORNER 3.5 // A heading turns within this many metres of a polyline's corner.
#define NO_LENGTH 1e-6
enum { MAX_TRACK_POINTS = 2000000, MAX_SPAN_POINTS = 2000, MAX_ORDER = 16 };

typedef struct {
  Run *run;
  const Trajectory *trajectory;
  const Vertex *vertices;
  const Spot *spots;
  Track *track;
} Builder;

// Returns whether there is room for this many more points.
static bool has_room(Builder *builder, double count) {
  Run *run = builder->run;
  if (run->track_points + run->passing_points + builder->track->count + count > MAX_TRACK_POINTS)
    ABANDON(run, "limit-scenario", builder->trajectory->source, "There are more than %u %s.", MAX_TRACK_POINTS,
            "points in trajectories");
  return !failed(&run->error);
}

static void add_point(Builder *builder, TrackPoint point) {
  Track *track = builder->track;
  point.along = 0;
  if (track->count) {
    const TrackPoint *last = &track->items[track->count - 1];
    Vec3 step = subtract(point.position, last->position);
    point.along = last->along + norm2(norm2(step.x, step.y), point.is_grounded ? 0 : step.z);
  }
  if (has_room(builder, 1)) PUSH(&builder->run->error, *track, point);
}

static TrackPoint point_of_vertex(Builder *builder, const Vertex *vertex) {
  const Position *position = &builder->run->script->positions.items[vertex->position];
  Spot spot = builder->spots[vertex - builder->vertices];
  return (TrackPoint){0,
                      vertex->time,
                      spot.position,
                      spot.heading,
                      isnan(position->heading) ? NAN : spot.heading,
                      spot.pitch,
                      spot.roll,
                      spot.lift == 0 && (spot.lane || isnan(position->at.z))};
}

// A piece without length takes the direction of the one before it, or at the start of the one after it.
static void set_tangents(Track *track) {
  double tangent = NAN;
  for (uint32_t i = 0; i < track->count; i++) {
    TrackPoint *point = &track->items[i];
    Vec3 step = i + 1 < track->count ? subtract(point[1].position, point->position) : (Vec3){0};
    bool is_first = isnan(tangent);
    if (norm2(step.x, step.y) > NO_LENGTH) tangent = atan2(step.y, step.x);
    for (uint32_t k = is_first ? 0 : i; k <= i && !isnan(tangent); k++) track->items[k].tangent = tangent;
  }
}

static void lay_polyline(Builder *builder) {
  uint32_t count = builder->trajectory->vertices.count;
  for (uint32_t i = 0; i < count; i++) add_point(builder, point_of_vertex(builder, &builder->vertices[i]));
  if (builder->trajectory->is_closed || count == 1) {
    TrackPoint point = point_of_vertex(builder, builder->vertices);
    point.time = builder->vertices[count - 1].time;
    add_point(builder, point);
  }
  set_tangents(builder->track);
}

// Adds the points of one piece, and moves `pen` to its end.
static void lay_clothoid(Builder *builder, const Vertex *piece, double end_time, TrackPoint *pen) {
  double rate = piece->length > 0 ? (piece->curvatures[1] - piece->curvatures[0]) / piece->length : 0;
  Curve curve = {0,
                 piece->length,
                 {pen->position.x, pen->position.y},
                 direction_of(pen->tangent + piece->turn),
                 rate != 0                   ? CURVE_SPIRAL
                 : piece->curvatures[0] != 0 ? CURVE_ARC
                                             : CURVE_LINE,
                 .curvature = piece->curvatures[0],
                 .curvature_rate = rate};
  Knots knots = {0};
  double step = lesser(sqrt(8 * SAG / curve_max_curvature(&curve)), LONGEST_STEP), steps = ceil(piece->length / step);
  if (has_room(builder, steps) && !curve_prepare(&builder->run->error, &curve, &knots))
    ABANDON(builder->run, "invalid-scenario", builder->trajectory->source, "The clothoid winds too far.");
  for (uint32_t i = 0; i <= steps && !failed(&builder->run->error); i++) {
    double share = i / greater(steps, 1);
    Pose pose = curve_pose(&curve, &knots, share * piece->length);
    pen->position = (Vec3){pose.position.x, pose.position.y, pen->position.z};
    pen->tangent = atan2(pose.direction.y, pose.direction.x);
    pen->time = mix(piece->time, end_time, share);
    add_point(builder, *pen);
  }
  free(knots.items);
}

static void lay_clothoids(Builder *builder, const Spot *start) {
  uint32_t count = builder->trajectory->vertices.count;
  TrackPoint pen = {.is_grounded = true};
  if (start) pen = (TrackPoint){.position = start->position, start->heading, .is_grounded = true};
  else if (builder->vertices->position == NONE)
    REPORT(builder->run, builder->trajectory->source, "The trajectory needs a position to start from.");
  for (const Vertex *piece = builder->vertices; piece < builder->vertices + count; piece++) {
    if (piece->position != NONE) pen = point_of_vertex(builder, piece);
    pen.heading = pen.pitch = pen.roll = NAN;
    lay_clothoid(builder, piece, piece + 1 < builder->vertices + count ? piece[1].time : builder->trajectory->end_time,
                 &pen);
  }
  if (builder->track->count == 1) add_point(builder, pen);
}

static double mix_angles(double from, double to, double share) { return from + wrap_angle(to - from) * share; }

static TrackPoint mix_points(const TrackPoint *a, const TrackPoint *b, double share) {
  return (TrackPoint){
      mix(a->along, b->along, share),
      mix(a->time, b->time, share),
      between(a->position, b->position, share),
      mix_angles(a->tangent, b->tangent, share),
      isnan(a->heading + b->heading) ? NAN : mix_angles(a->heading, b->heading, share),
      isnan(a->pitch) && isnan(b->pitch) ? NAN : mix_angles(or_else(a->pitch, 0), or_else(b->pitch, 0), share),
      isnan(a->roll) && isnan(b->roll) ? NAN : mix_angles(or_else(a->roll, 0), or_else(b->roll, 0), share),
      a->is_grounded && b->is_grounded};
}

// This is de Boor's algorithm, in which each point keeps its weight in `along`. `span` is the last knot at or before u.
static TrackPoint nurbs_point(const TrackPoint *controls, const double *knots, uint32_t order, uint32_t span,
                              double u) {
  TrackPoint points[MAX_ORDER] = {0};
  uint32_t degree = order - 1, first = span - degree;
  for (uint32_t j = 0; j <= degree; j++) points[j] = controls[first + j];
  for (uint32_t round = 1; round <= degree; round++) {
    for (uint32_t j = degree; j >= round; j--) {
      double low = knots[first + j], width = knots[span + 1 + j - round] - low,
             share = width > 0 ? (u - low) / width : 0;
      double weight = mix(points[j - 1].along, points[j].along, share);
      points[j] = mix_points(&points[j - 1], &points[j], weight > 0 ? share * points[j].along / weight : share);
      points[j].along = weight;
    }
  }
  return points[degree];
}

static void lay_nurbs(Builder *builder) {
  Run *run = builder->run;
  uint32_t count = builder->trajectory->vertices.count, order = builder->trajectory->order;
  const double *knots = &run->script->knots.items[builder->trajectory->knots.first];
  TrackPoint *controls = allocate_zeroed(&run->error, count, sizeof *controls);
  if (!controls) return;
  for (uint32_t i = 0; i < count; i++) {
    controls[i] = point_of_vertex(builder, &builder->vertices[i]);
    controls[i].along = builder->vertices[i].weight;
  }
  for (uint32_t span = order - 1; span < count; span++) {
    double reach = 0;
    for (uint32_t i = span + 2 - order; i <= span; i++)
      reach += norm(subtract(controls[i].position, controls[i - 1].position));
    uint32_t steps = (uint32_t)clamp(reach / NURBS_STEP, 1, MAX_SPAN_POINTS);
    for (uint32_t i = builder->track->count > 0; i <= steps && knots[span + 1] > knots[span] && has_room(builder, 1);
         i++)
      add_point(builder,
                nurbs_point(controls, knots, order, span, mix(knots[span], knots[span + 1], (double)i / steps)));
  }
  while (builder->track->count < 2 && has_room(builder, 1)) add_point(builder, controls[0]);
  set_tangents(builder->track);
  free(controls);
}

void lay_track(Run *run, const Trajectory *trajectory, const Spot *spots, const Spot *start, Track *track) {
  Builder builder = {run, trajectory, &run->script->vertices.items[trajectory->vertices.first], spots, track};
  if (trajectory->shape == POLYLINE) lay_polyline(&builder);
  else if (trajectory->shape == CLOTHOIDS) lay_clothoids(&builder, start);
  else lay_nurbs(&builder);
  if (failed(&run->error)) track->count = 0;
  *(trajectory->is_fixed ? &run->track_points : &run->passing_points) += track->count;
}

const Track *track_followed(const Run *run, const Body *body) {
  const Action *action = action_of(run, &body->tasks[LATERAL]);
  if (!action || action->kind != DO_TRAJECTORY) return NULL;
  const Track *track = run->script->trajectories.items[action->target].is_fixed
                           ? &run->fixed_tracks[action->target]
                           : &run->own_tracks[entity_of(run, body)];
  return track->count ? track : NULL;
}

// ---- Places

static uint32_t piece_at(const Track *track, double along) {
  uint32_t index = FIND_RECORD(*track, ((Range){0, track->count - 1}), along);
  return index == NONE ? 0 : index;
}

// Returns the angle by which a polyline's direction leans towards that of a neighbouring piece, these metres from it.
static double lean_towards(const TrackPoint *piece, const TrackPoint *neighbour, double metres) {
  double shortest = lesser(piece[1].along - piece->along, neighbour[1].along - neighbour->along);
  double reach = lesser(CORNER, shortest / 2);
  double nearness = metres < reach ? 1 - metres / reach : 0;
  return wrap_angle(neighbour->tangent - piece->tangent) * nearness * nearness * nearness / 2;
}

TrackPoint point_along(const Track *track, const Trajectory *trajectory, double along) {
  along = clamp(along, 0, track_length(track));
  uint32_t index = piece_at(track, along);
  const TrackPoint *a = &track->items[index], *b = a + 1;
  double length = b->along - a->along, share = length > 0 ? (along - a->along) / length : 1;
  TrackPoint point = mix_points(a, b, share);
  if (trajectory->shape != POLYLINE) return point;
  point.tangent = a->tangent;
  if (index) point.tangent += lean_towards(a, a - 1, along - a->along);
  if (index + 2 < track->count) point.tangent += lean_towards(a, b, b->along - along);
  if (isnan(a->heading) != isnan(b->heading))
    point.heading = mix_angles(or_else(a->heading, a->tangent), or_else(b->heading, a->tangent), share);
  return point;
}

double along_at_time(const Track *track, double time, double *speed) {
  uint32_t low = 0, high = track->count - 1;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(track->items[middle].time <= time ? &low : &high) = middle;
  }
  const TrackPoint *a = &track->items[low], *b = a + 1;
  double span = b->time - a->time;
  *speed = span > 0 ? (b->along - a->along) / span : 0;
  return span > 0 ? mix(a->along, b->along, clamp((time - a->time) / span, 0, 1)) : b->along;
}

TrackFoot foot_on_track(const Track *track, Vec3 point, double from, double to) {
  TrackFoot best = {0};
  double least = INFINITY;
  uint32_t first = piece_at(track, from);
  for (uint32_t i = first; i + 1 < track->count && (i == first || track->items[i].along <= to); i++) {
    const TrackPoint *a = &track->items[i];
    Vec3 chord = subtract(a[1].position, a->position), away = subtract(point, a->position);
    double length = norm2(chord.x, chord.y);
    Vec2 ahead = length > NO_LENGTH ? (Vec2){chord.x / length, chord.y / length} : direction_of(a->tangent);
    double along = away.x * ahead.x + away.y * ahead.y, left = away.y * ahead.x - away.x * ahead.y;
    double within = clamp(along, 0, length), distance = norm2(along - within, left);
    if (distance >= least) continue;
    least = distance;
    bool is_beyond = (i == 0 && along < 0) || (i + 2 == track->count && along > length);
    best = (TrackFoot){a->along + (is_beyond ? along : within), left, a->tangent};
  }
  return best;
}
