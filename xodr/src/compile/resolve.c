#include "compile/resolve.h"

#include <stdio.h>

// An id that is made up has room for the start of the original, and a number after it.
enum { MADE_ID_SIZE = 100 };

#define INDEX_IDS(kind, array) \
  FOR_RANGE(i, SINCE(map->array, 0)) PUSH(&reporter->error, map->ids, (IdEntry){kind, map->array.items[i].id, i})

static void index_ids(Map *map, Reporter *reporter) {
  map->ids.count = 0;
  INDEX_IDS(ID_ROAD, roads);
  INDEX_IDS(ID_JUNCTION, junctions);
  INDEX_IDS(ID_SIGNAL, signals);
  FOR_RANGE(i, SINCE(map->objects, 0)) {
    const Object *object = &map->objects.items[i];
    if (object->kind < OBJECT_BRIDGE) PUSH(&reporter->error, map->ids, (IdEntry){ID_OBJECT, object->id, i});
  }
  INDEX_IDS(ID_CONTROLLER, controllers);
  map_sort_ids(map);
}

// Renames each junction whose id is missing or taken. Returns whether there was one.
static bool rename_junctions(Map *map, Reporter *reporter) {
  bool renamed = false;
  FOR_RANGE(i, SINCE(map->junctions, 0)) {
    Junction *junction = &map->junctions.items[i];
    if (map_find(map, ID_JUNCTION, junction->id) == i) continue;
    char made[MADE_ID_SIZE];
    (void)snprintf(made, sizeof made, "%.60s#%u", map_text(map, junction->id), i + 1);
    Place place = {.line = junction->line};
    if (junction->id)
      report(reporter, DUPLICATE_ID, place, "An earlier junction has the same id. This one is loaded as \"%s\".", made);
    else report(reporter, MISSING_ID, place, "A junction has no id. It is loaded as \"%s\".", made);
    junction->id = text_intern(&reporter->error, &map->texts, slice_of(made));
    renamed = true;
  }
  return renamed;
}

static void resolve_road(Map *map, Reporter *reporter, Road *road) {
  road->junction = map_find(map, ID_JUNCTION, road->junction_id);
  if (road->junction != NONE) {
    map->junctions.items[road->junction].junction_roads.count++;
  } else if (road->junction_id) {
    report(reporter, DANGLING_LINK, (Place){road->line, road->id, 0, 0},
           "The road belongs to junction \"%.60s\", which is not in the file.", map_text(map, road->junction_id));
  }
  for (int end = START; end <= END; end++) {
    RoadLink *link = &road->links[end];
    if (link->kind == LINK_NONE) continue;
    link->target = map_find(map, link->kind == LINK_ROAD ? ID_ROAD : ID_JUNCTION, link->id);
    if (link->target != NONE) continue;
    report(reporter, DANGLING_LINK, (Place){link->line, road->id, end == START ? 0 : road->length, 0},
           "The road's %s is %s \"%.60s\", which is not in the file. The link is dropped.",
           end == START ? "predecessor" : "successor", link->kind == LINK_ROAD ? "road" : "junction",
           map_text(map, link->id));
    link->kind = LINK_NONE;
  }
}

// resolve_road has counted each junction's roads. This gives each junction a range of that size, and fills it.
static void list_junction_roads(Map *map, Reporter *reporter) {
  if (!RESERVE(&reporter->error, map->junction_roads, map->roads.count)) return;
  FOR_RANGE(i, SINCE(map->junctions, 0)) {
    Range *roads = &map->junctions.items[i].junction_roads;
    uint32_t count = roads->count;
    *roads = (Range){map->junction_roads.count, 0};
    map->junction_roads.count += count;
  }
  FOR_RANGE(i, SINCE(map->roads, 0)) {
    if (map->roads.items[i].junction == NONE) continue;
    Range *roads = &map->junctions.items[map->roads.items[i].junction].junction_roads;
    map->junction_roads.items[roads->first + roads->count++] = i;
  }
}

static uint32_t find_or_report(Map *map, Reporter *reporter, IdKind kind, Text id, Place place) {
  static const char *const KINDS[] = {"road", "junction", "signal", "object", "controller"};
  uint32_t index = map_find(map, kind, id);
  if (index == NONE)
    report(reporter, DANGLING_REFERENCE, place, "The %s \"%.60s\" that is named here is not in the file.", KINDS[kind],
           map_text(map, id));
  return index;
}

static void resolve_use(Map *map, Reporter *reporter, IdKind kind, Use *use) {
  if (use->is_reference)
    use->target = find_or_report(map, reporter, kind, use->id,
                                 (Place){use->line, map->roads.items[use->road].id, use->s, use->t});
  if (use->is_reference && kind == ID_SIGNAL && use->target != NONE)
    map->signals.items[use->target].is_referred_to = true;
}

static void check_references(Map *map, Reporter *reporter, const Reference *all, Range references, IdKind kind,
                             Place place) {
  FOR_RANGE(i, references) {
    place.line = all[i].line;
    find_or_report(map, reporter, slice_is(map_slice(map, all[i].element_type), "object") ? ID_OBJECT : kind, all[i].id,
                   place);
  }
}

static void check_shared_id(Map *map, Reporter *reporter, IdKind kind, Text id, uint32_t index, Place place) {
  static const char *const SUBJECTS[] = {
      [ID_SIGNAL] = "signal", [ID_OBJECT] = "object", [ID_CONTROLLER] = "controller"};
  if (!id) {
    report_habit(reporter, SHARED_ID, "", place, "A %s has no id, so nothing can refer to it.", SUBJECTS[kind]);
  } else if (map_find(map, kind, id) != index) {
    report_habit(reporter, kind == ID_OBJECT ? SHARED_ID : DUPLICATE_ID, SUBJECTS[kind], place,
                 "An earlier %s has the id \"%.60s\" too. References lead to that one.", SUBJECTS[kind],
                 map_text(map, id));
  }
}

static void resolve_furniture(Map *map, Reporter *reporter) {
  FOR_RANGE(i, SINCE(map->signal_uses, 0)) resolve_use(map, reporter, ID_SIGNAL, &map->signal_uses.items[i]);
  FOR_RANGE(i, SINCE(map->object_uses, 0)) resolve_use(map, reporter, ID_OBJECT, &map->object_uses.items[i]);
  FOR_RANGE(i, SINCE(map->signals, 0)) {
    const Signal *signal = &map->signals.items[i];
    Place place = signal_place(map, signal);
    check_shared_id(map, reporter, ID_SIGNAL, signal->id, i, place);
    check_references(map, reporter, map->references.items, signal->references, ID_SIGNAL, place);
    check_references(map, reporter, map->dependencies.items, signal->dependencies, ID_SIGNAL, place);
    if (signal->mount.kind == MOUNT_ROAD) find_or_report(map, reporter, ID_ROAD, signal->mount.road_id, place);
  }
  FOR_RANGE(i, SINCE(map->objects, 0)) {
    const Object *object = &map->objects.items[i];
    // Bridges and tunnels count their ids apart from objects.
    if (object->kind < OBJECT_BRIDGE)
      check_shared_id(map, reporter, ID_OBJECT, object->id, i,
                      (Place){object->line, map->roads.items[object->road].id, object->s, object->t});
  }
  FOR_RANGE(i, SINCE(map->controllers, 0)) {
    const Controller *controller = &map->controllers.items[i];
    check_shared_id(map, reporter, ID_CONTROLLER, controller->id, i, (Place){.line = controller->line});
    check_references(map, reporter, map->references.items, controller->references, ID_SIGNAL, (Place){0});
    FOR_RANGE(j, controller->references) {
      uint32_t signal = map_find(map, ID_SIGNAL, map->references.items[j].id);
      if (signal != NONE) map->signals.items[signal].is_controlled = true;
    }
  }
}

static uint32_t find_road(Map *map, Reporter *reporter, Text id, uint32_t line) {
  return find_or_report(map, reporter, ID_ROAD, id, (Place){.line = line});
}

// A boundary's roads are checked where it is traced.
static void check_junction(Map *map, Reporter *reporter, const Junction *junction) {
  check_references(map, reporter, map->references.items, junction->references, ID_CONTROLLER, (Place){0});
  FOR_RANGE(i, junction->priorities) {
    const Priority *priority = &map->priorities.items[i];
    find_road(map, reporter, priority->high, priority->line);
    find_road(map, reporter, priority->low, priority->line);
  }
  FOR_RANGE(i, junction->road_sections)
    find_road(map, reporter, map->road_sections.items[i].road, map->road_sections.items[i].line);
  FOR_RANGE(i, junction->cross_paths) {
    const CrossPath *path = &map->cross_paths.items[i];
    find_road(map, reporter, path->road, path->line);
    for (int end = START; end <= END; end++) find_road(map, reporter, path->ends[end].road, path->line);
  }
}

static void resolve_railway(Map *map, Reporter *reporter) {
  FOR_RANGE(i, SINCE(map->switches, 0)) {
    const Switch *own = &map->switches.items[i];
    find_road(map, reporter, own->main_track.road, own->line);
    find_road(map, reporter, own->side_track.road, own->line);
  }
  FOR_RANGE(i, SINCE(map->platforms, 0)) {
    Platform *platform = &map->platforms.items[i];
    uint32_t road = find_road(map, reporter, platform->stretch.road, platform->stretch.line);
    if (road == NONE) continue;
    platform->next_on_road = map->roads.items[road].first_platform;
    map->roads.items[road].first_platform = i;
  }
}

void resolve_ids(Map *map, Reporter *reporter) {
  index_ids(map, reporter);
  if (rename_junctions(map, reporter)) index_ids(map, reporter);
  if (failed(&reporter->error)) return;
  FOR_RANGE(i, SINCE(map->roads, 0)) resolve_road(map, reporter, &map->roads.items[i]);
  list_junction_roads(map, reporter);
  resolve_furniture(map, reporter);
  FOR_RANGE(i, SINCE(map->junctions, 0)) check_junction(map, reporter, &map->junctions.items[i]);
  FOR_RANGE(i, SINCE(map->junction_groups, 0))
    check_references(map, reporter, map->references.items, map->junction_groups.items[i].references, ID_JUNCTION,
                     (Place){0});
  resolve_railway(map, reporter);
}
