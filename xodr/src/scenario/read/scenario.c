// Reads a scenario, part by part, and reports whatever is left.
#include "scenario/read/parts.h"
#include "sim/digest.h"

enum { LATEST_MINOR = 3 };

static void read_header(Reader *reader, const Tag *root) {
  const Tag *header = child(reader, root, "FileHeader");
  double major = optional_size(reader, header, "revMajor", 1);
  double minor = optional_size(reader, header, "revMinor", LATEST_MINOR);
  if (header && major != 1)
    REFUSE(reader, header, "This is OpenSCENARIO %g.%g. Only the versions from 1.0 on, in XML, can be played.", major,
           minor);
  if (header && minor > LATEST_MINOR)
    REMARK(reader, NOTE_UNSUPPORTED, header, "OpenSCENARIO 1.%g is read as 1.3.", minor);
  reader->minor_version = (uint32_t)lesser(minor, LATEST_MINOR);
  pass_over_tag(reader, header);
}

static void read_scenario(Reader *reader, const xodr_scenario_choice *choice) {
  const Files *files = reader->files;
  // An old file would otherwise fail on the first thing that has changed since.
  if (choice->file < files->files.count) read_header(reader, root_of(files, choice->file));
  const Tag *root = enter_scenario(reader, choice), *network = child(reader, root, "RoadNetwork");
  // The caller has dealt with the files that these name.
  pass_over_tag(reader, child(reader, root, "CatalogLocations"));
  pass_over_tag(reader, child(reader, network, "LogicFile"));
  const Tag *scenery = child(reader, network, "SceneGraphFile");
  if (is_written(reader, scenery, "filepath"))
    REMARK(reader, NOTE_UNREAD, scenery, "The scene graph's file is not read. The map is drawn in its place.");
  pass_over_tag(reader, scenery);
  // This is only a hint for programs that load part of a map.
  pass_over_tag(reader, child(reader, network, "UsedArea"));
  read_variables(reader, root);
  read_signal_controllers(reader, child(reader, network, "TrafficSignals"));
  read_entities(reader, child(reader, root, "Entities"));
  read_storyboard(reader, required_child(reader, root, "Storyboard"));
  if (root && !failed(reader->error)) report_unread(reader, root);
}

xodr_scenario *xodr_scenario_create(const xodr_map *map, const xodr_scenario_files *files,
                                    const xodr_scenario_choice *choice, xodr_error *error) {
  error = CLEARED(error);
  Script *script = allocate_zeroed(error, 1, sizeof *script);
  if (!script) return NULL;
  script->map = map;
  Reader reader;
  if (open_reader(&reader, files, script, error)) read_scenario(&reader, choice);
  close_reader(&reader);
  digest(&script->identity, script->texts.chars.items, script->texts.chars.count);
  digest_map(&script->identity, map);
  if (!failed(error)) return script;
  xodr_scenario_free(script);
  return NULL;
}
