// Decides which quads each junction would take. Contacts that leave no room for a road between them share a site.
#pragma once

#include "sketch/draft.h"

// There is one for each contact, and those that share a site lead to the same root.
typedef struct {
  uint32_t parent; // Itself, at a root.
  // The rest counts only at a root.
  bool is_sharp; // Whether two of its roads meet at too sharp an angle.
  bool takes_whole_chain;
  uint32_t junction; // The one that was made there, or NONE.
} Site;

// Fills the sites. For now, it sets the `junction` of each quad that is taken to the index of its root.
void claim_sites(Sketch *sketch, Site *sites);
uint32_t root_of(Site *sites, uint32_t site);
