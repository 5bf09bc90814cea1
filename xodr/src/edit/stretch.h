// Finds the sections and lanes that a range covers, and splits sections at its ends.
#pragma once

#include "edit/records.h"

typedef struct {
  Element section;
  Element lane; // This is the range's lane, or NONE where it has none in this section or the range lies elsewhere.
  double start, end; // These are the section's ends, in the road's s.
  double from, to; // This part of the section is in the range. Both count from `start`.
} Piece;

// Edits inside a road leave the road's own index as it is.
typedef struct {
  Element road;
  const char *id;
  double length, from, to;
  bool has_lane;
  int32_t lane;
  ARRAY(Piece) pieces; // There is one for each section of the road. Its owner frees them.
} Stretch;

#define FOR_PIECES(piece, stretch) \
  for (uint32_t piece##_index = 0; piece##_index < (stretch)->pieces.count; piece##_index++) \
    for (Piece * (piece) = &(stretch)->pieces.items[piece##_index]; piece; (piece) = NULL)

static inline bool is_covered(const Piece *piece) { return piece->to - piece->from > SAME_S; }

// A link's name is one of these, by whether it is at the end with the greater s.
static inline const char *link_name(bool at_end) { return at_end ? "successor" : "predecessor"; }
static inline Element link_at(const Document *document, Element owner, bool at_end) {
  return first_child(document, first_child(document, owner, "link"), link_name(at_end));
}
#define FOR_LINKS(link, document, owner, at_end) \
  FOR_CHILDREN(link, document, first_child(document, owner, "link"), link_name(at_end))

Element end_section(Document *document, Element road, bool at_end);
// Returns the lane of the neighbouring section in which this one goes on, or NONE.
Element continuation(Document *document, Element lane, Element neighbour, bool at_end);

// Each of these returns whether nothing has failed so far. The first does not look for the lane.
bool open_range(Document *document, const xodr_road_range *where, Stretch *stretch);
// This also narrows the range to where the lane exists.
bool open_lane(Document *document, const xodr_road_range *where, Stretch *stretch);
// Applies what is staged, and finds the pieces again.
bool refresh_stretch(Document *document, Stretch *stretch);
// Makes a section start at `s`, unless one does or the road ends there.
bool split_stretch(Document *document, Stretch *stretch, double s);
// Frees the pieces, and ends the edit.
bool close_stretch(Document *document, Stretch *stretch, uint32_t mark, xodr_error *error);
