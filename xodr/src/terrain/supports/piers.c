// Stands columns under the spans: first on either side of each road below, and then at even steps between those.
#include "terrain/supports/site.h"

// All of these are in metres.
#define PIER_RADIUS 0.5
#define CAPITAL_RADIUS 0.95
#define CAPITAL_HEIGHT 0.8
#define CAPITAL_INSET 0.25 // A capital reaches this far into the deck, so that no gap shows under a sloping one.
#define ROW_SPACING 7.0 // Across a road, there is a row of columns for about this much of its width.
#define PIER_SPACING 20.0 // Along a row, if no road below decides.
#define SEARCH_STEP 1.0 // Places are tried this far apart.
#define ROAD_CLEARANCE 1.2 // From a column's axis to a road below.
#define JUNCTION_CLEARANCE 4.0 // The holes between a junction's lanes are paved too.
#define FLANK_GAP 7.0 // The least distance along a row to the next column, for one that flanks a road.
#define REGULAR_GAP 12.0 // The same for any other.
#define ABUTMENT_GAP 5.0 // The earth carries the deck this far.
#define MIN_PIER_HEIGHT (DECK_DEPTH + CAPITAL_HEIGHT + 0.2)
#define FOOTING_DEPTH 30.0
enum { PIER_SIDES = 8, MAX_ROWS = 16 };

// Tells whether a column under this place of the deck would stand on a road, or pass through one.
static bool is_blocked(const Site *site, Vec3 place) {
  Nearby nearby;
  start_nearby(&nearby, site, &(Box){place, place}, JUNCTION_CLEARANCE);
  for (const Strip *other = next_nearby(&nearby); other; other = next_nearby(&nearby)) {
    if (other->box.min.z > place.z - DECK_DEPTH) continue;
    double reach = other->source->is_in_junction ? JUNCTION_CLEARANCE : ROAD_CLEARANCE;
    Vec3 ahead = scaled(outwards_at(other, FRONT_EDGE, FRONT_EDGE), reach), left = {-ahead.y, ahead.x, 0};
    Vec3 front = add(place, ahead), rear = subtract(place, ahead);
    Convex part = strip_within(
        other, (const Vec3[]){subtract(rear, left), subtract(front, left), add(front, left), add(rear, left)});
    for (uint32_t i = 0; i < part.count; i++) {
      if (part.points[i].z < place.z - DECK_DEPTH) return true;
    }
  }
  return false;
}

// Tells whether a column or an abutment carries the deck near this place already.
static bool is_carried(const Site *site, Vec3 place, Vec3 ahead, double gap) {
  FOR_RANGE(i, SINCE(site->piers, 0)) {
    Vec3 offset = subtract(site->piers.items[i].place, place);
    if (fabs(dot(offset, ahead)) < gap && fabs(cross(ahead, offset).z) < ROW_SPACING / 2 &&
        fabs(offset.z) < MIN_HEADROOM)
      return true;
  }
  for (int sign = -1; sign <= 1; sign += 2) {
    const Strip *other = strip_at(site, NULL, moved(place, ahead, sign * ABUTMENT_GAP), DECK_DEPTH, DECK_DEPTH);
    if (other && !other->is_span) return true;
  }
  return false;
}

// Meshes a column between two heights, which count from the road's surface. It may widen towards the top.
static void mesh_drum(Site *site, const Pier *pier, double low, double high, double high_radius) {
  Vertex rings[2][PIER_SIDES + 1];
  for (int i = 0; i <= PIER_SIDES; i++) {
    Vec2 turn = direction_of(2 * PI * i / PIER_SIDES);
    Vec3 out = {turn.x, turn.y, 0};
    Vec3 normal = unit(raised(out, (PIER_RADIUS - high_radius) / (high - low)));
    rings[0][i] = (Vertex){raised(moved(pier->place, out, pier->girth * PIER_RADIUS), low), normal};
    rings[1][i] = (Vertex){raised(moved(pier->place, out, pier->girth * high_radius), high), normal};
  }
  for (int i = 0; i < PIER_SIDES; i++)
    add_smooth_face(site, (const Vertex[]){rings[0][i], rings[0][i + 1], rings[1][i + 1], rings[1][i]});
}

void mesh_piers(Site *site) {
  FOR_RANGE(i, SINCE(site->piers, 0)) {
    const Pier *pier = &site->piers.items[i];
    if (pier->strip->is_own) mesh_drum(site, pier, -pier->height - FOOTING_DEPTH, -pier->height, PIER_RADIUS);
  }
  site->first_bridge_index = site->indices.count;
  FOR_RANGE(i, SINCE(site->piers, 0)) {
    const Pier *pier = &site->piers.items[i];
    if (!pier->strip->is_own) continue;
    mesh_drum(site, pier, -pier->height, -DECK_DEPTH - CAPITAL_HEIGHT, PIER_RADIUS);
    mesh_drum(site, pier, -DECK_DEPTH - CAPITAL_HEIGHT, -DECK_DEPTH + CAPITAL_INSET, CAPITAL_RADIUS);
  }
}

// Strips outside the region get their piers too, unseen, so that those inside keep their distance from them.
static void place_piers(Site *site, const Strip *strip, bool is_flanking) {
  if (!strip->is_span || !strip->is_near || strip->source->has_piers) return;
  const Vec3 *corners = strip->corners;
  double width = lesser(plan_distance(corners[0], corners[3]), plan_distance(corners[1], corners[2]));
  double s = strip->source->s_from, length = strip->source->s_to - s;
  int rows = (int)clamp(rint(width / ROW_SPACING), 1, MAX_ROWS), steps = (int)ceil(length / SEARCH_STEP);
  if (width < 2 * PIER_RADIUS) return;
  for (int row = 0; row < rows; row++) {
    Vec3 from = between(corners[0], corners[3], (row + 0.5) / rows);
    Vec3 to = between(corners[1], corners[2], (row + 0.5) / rows), ahead = unit(subtract(to, from));
    for (int i = 0; i < steps; i++) {
      Vec3 place = between(from, to, (double)i / steps);
      bool is_due = floor((s + length * (i + 1) / steps) / PIER_SPACING + 0.5) >
                    floor((s + length * i / steps) / PIER_SPACING + 0.5);
      if (!(is_flanking || is_due) || is_blocked(site, place)) continue;
      if (is_flanking && !is_blocked(site, moved(place, ahead, SEARCH_STEP)) &&
          !is_blocked(site, moved(place, ahead, -SEARCH_STEP)))
        continue;
      if (is_carried(site, place, ahead, is_flanking ? FLANK_GAP : REGULAR_GAP)) continue;
      Pier pier = {place, height_over_land(site, place), lesser(width / (4 * CAPITAL_RADIUS), 1), strip};
      if (pier.height > MIN_PIER_HEIGHT) PUSH(&site->error, site->piers, pier);
    }
  }
}

void place_flanking_piers(Site *site, Strip *strip) { place_piers(site, strip, true); }
void place_regular_piers(Site *site, Strip *strip) { place_piers(site, strip, false); }
