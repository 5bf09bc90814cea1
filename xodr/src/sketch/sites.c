#include "sketch/sites.h"

#include "sketch/connectors.h"
#include "sketch/contacts.h"

// All are in metres.
#define SHORTEST_LINK 12.0 // A road between two junctions has room for a waiting car, and for a change of slope.
#define SHORTEST_ARM 4.0 // Of one that leads to a free end.
#define SHORTEST_STRETCH 2.0 // Of one between a junction and the joint of two sketched roads.

uint32_t root_of(Site *sites, uint32_t site) {
  while (sites[site].parent != site) site = sites[site].parent = sites[sites[site].parent].parent;
  return site;
}

static void unite(Site *sites, uint32_t a, uint32_t b) {
  a = root_of(sites, a);
  b = root_of(sites, b);
  sites[b].parent = a;
  sites[a].is_sharp |= sites[b].is_sharp;
}

// Takes the quads from one to another, both included.
static void claim(Sketch *sketch, Site *sites, uint32_t site, uint32_t quad, uint32_t last, int way) {
  for (;; quad = next_quad(sketch, quad, way)) {
    Cut *cut = &sketch->cuts.items[quad];
    if (cut->junction != NONE) unite(sites, cut->junction, site);
    cut->junction = site;
    if (quad == last) return;
  }
}

// Returns the last quad of the sketched road if that ends just after this one, or else this one.
static uint32_t past_sliver(const Sketch *sketch, uint32_t start, int way) {
  double gone = 0;
  uint32_t quad = start;
  while (gone < SHORTEST_STRETCH) {
    if (ends_road(sketch, quad, way)) return quad;
    quad = next_quad(sketch, quad, way);
    gone += quad_length(sketch, quad);
  }
  return start;
}

static void claim_contact(Sketch *sketch, Site *sites, uint32_t site) {
  const Contact *contact = &sketch->contacts.items[site];
  for (int which = 0; which <= 1; which++) {
    for (int way = -1; way <= 1; way += 2) {
      uint32_t first = contact->quads[which], last = find_clearing(sketch, contact, which, way, turning_radius(sketch));
      if (last == NONE) sites[root_of(sites, site)].is_sharp = true;
      claim(sketch, sites, site, first, last == NONE ? first : past_sliver(sketch, last, way), way);
    }
  }
}

// Takes the free quads beyond a taken one, if they are too few for a road.
static void claim_short_road(Sketch *sketch, Site *sites, uint32_t taken, int way) {
  const Cut *cuts = sketch->cuts.items;
  uint32_t last = taken, next = next_quad(sketch, taken, way);
  double length = 0;
  for (; next != NONE && cuts[next].junction == NONE && length < SHORTEST_LINK; next = next_quad(sketch, next, way)) {
    length += quad_length(sketch, next);
    last = next;
  }
  if (length < (next == NONE ? SHORTEST_ARM : SHORTEST_LINK))
    claim(sketch, sites, cuts[taken].junction, taken, next == NONE ? last : next, way);
}

void claim_sites(Sketch *sketch, Site *sites) {
  Cut *cuts = sketch->cuts.items;
  FOR_RANGE(i, SINCE(sketch->contacts, 0)) sites[i] = (Site){.parent = i, .junction = NONE};
  FOR_RANGE(i, SINCE(sketch->contacts, 0)) {
    if (sketch->contacts.items[i].kind == XODR_CROSSING_JUNCTION) claim_contact(sketch, sites, i);
  }
  FOR_RANGE(quad, SINCE(sketch->cuts, 0)) {
    for (int way = -1; way <= 1 && cuts[quad].junction != NONE; way += 2) claim_short_road(sketch, sites, quad, way);
  }
  FOR_RANGE(i, SINCE(sketch->chains, 0)) {
    Range quads = {sketch->chains.items[i].cuts.first + 1, sketch->chains.items[i].cuts.count - 1};
    bool is_taken = true;
    FOR_RANGE(quad, quads) {
      if (cuts[quad].junction == NONE) is_taken = false;
      else cuts[quad].junction = root_of(sites, cuts[quad].junction);
    }
    if (is_taken) sites[cuts[quads.first].junction].takes_whole_chain = true;
  }
}
