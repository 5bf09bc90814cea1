// Reads the <header>, with its georeference and its default regulations.
#include "model/vocabulary.h"
#include "parse/reader.h"

void read_header(Reader *reader) {
  Header *header = &reader->map->header;
  header->major = integer_attribute(reader, N_revMajor, 0);
  header->minor = integer_attribute(reader, N_revMinor, 0);
  header->name = text_attribute(reader, N_name);
  header->vendor = text_attribute(reader, N_vendor);
  header->date = text_attribute(reader, N_date);
  header->version = text_attribute(reader, N_version);
  // The map's bounds are measured instead.
  pass_over(reader, (const Name[]){N_north, N_south, N_east, N_west, NO_NAME});
}

static void read_offset(Reader *reader) {
  Header *header = &reader->map->header;
  header->has_offset = true;
  header->offset.x = number_attribute(reader, N_x, 0);
  header->offset.y = number_attribute(reader, N_y, 0);
  header->offset.z = number_attribute(reader, N_z, 0);
  header->offset_heading = number_attribute(reader, N_hdg, 0);
}

void close_geo_reference(Reader *reader) {
  reader->map->header.geo_reference = text_intern(reader->error, &reader->map->texts, close_text(reader));
}

// Every signal is compared with every regulation.
enum { MAX_REGULATIONS = 1000 };

static void open_regulation(Reader *reader) {
  if (reader->map->regulations.count == MAX_REGULATIONS)
    fail(reader->error, "limit-signs", reader->line, "The header has more than %d regulations.", MAX_REGULATIONS);
  Regulation regulation = {word_attribute(reader, N_type, ROAD_TYPES),
                           .is_for_signals = reader->element == N_signalRegulations};
  regulation.subtype = trimmed_attribute(reader, spelling(reader, N_subtype, N_subType));
  PUSH(reader->error, reader->map->regulations, regulation);
}

static void open_semantics(Reader *reader) { reader->semantics = &LAST(reader->map->regulations)->semantics; }

static const Rule REGULATION_RULES[] = {{N_semantics, open_semantics, SEMANTICS_RULES}, {NO_NAME}};
static const Rule REGULATIONS_RULES[] = {
    {N_roadRegulations, open_regulation, REGULATION_RULES},
    {N_signalRegulations, open_regulation, REGULATION_RULES},
    {NO_NAME},
};
const Rule HEADER_RULES[] = {
    {N_geoReference, open_text, NULL, close_geo_reference},
    {N_offset, read_offset},
    {N_defaultRegulations, NULL, REGULATIONS_RULES},
    {NO_NAME},
};
