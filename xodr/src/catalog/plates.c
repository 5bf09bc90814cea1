#include "catalog/plates.h"

// A plate on the same pole as a sign lies this near to it in s and in t, and no further below it. All are metres.
#define SAME_POLE 0.5
#define MAX_DROP 2.0
// This many signals before and after a plate are looked at.
enum { MAX_NEIGHBOURS = 16 };

static bool is_plate(const Signal *signal) { return signal->kind == XODR_SIGNAL_SUPPLEMENTARY; }

static void attach(Map *map, Signal *plate, uint32_t index) {
  Signal *sign = &map->signals.items[index];
  if (plate->plate_of == NONE) plate->plate_of = index;
  if (plate->is_invalidated) return;
  sign->scope.only |= plate->scope.only;
  sign->scope.except |= plate->scope.except;
  sign->scope.conditions |= plate->scope.conditions;
  if (plate->scope.starts_after != 0) sign->scope.starts_after = plate->scope.starts_after;
  sign->scope.lasts_for = or_else(plate->scope.lasts_for, sign->scope.lasts_for);
  if (plate->meaning == XODR_MEANING_ALL_WAY && sign->meaning == XODR_MEANING_STOP)
    sign->meaning = XODR_MEANING_ALL_WAY_STOP;
}

// The standard has the sign name its plate, but some files have it the other way round.
static void follow_dependencies(Map *map, Reporter *reporter, uint32_t index) {
  Signal *signal = &map->signals.items[index];
  FOR_RANGE(i, signal->dependencies) {
    uint32_t named = map_find(map, ID_SIGNAL, map->dependencies.items[i].id);
    if (named == NONE) continue;
    Signal *other = &map->signals.items[named];
    if (is_plate(other) && !is_plate(signal)) attach(map, other, index);
    if (is_plate(signal) && !is_plate(other)) attach(map, signal, named);
    if (signal->speed_roles && other->kind == XODR_SIGNAL_OTHER) {
      report_habit(
          reporter, AMBIGUOUS_SIGN, "plate", signal_place(map, signal),
          "A speed sign depends on signal \"%.60s\", whose meaning is not known. It is taken to hold for everyone.",
          map_text(map, other->id));
    }
  }
}

static double mounted_height(const Signal *signal) { return signal->mount.z_offset + signal->mount.z; }

// Surveys link nothing, so there a plate belongs to the sign just above it.
static void attach_by_place(Map *map, uint32_t use) {
  Signal *plate = &map->signals.items[map->signal_uses.items[use].target];
  Range uses = map->roads.items[plate->road].signal_uses;
  uint32_t best = NONE;
  double least_drop = MAX_DROP;
  for (uint32_t i = use - uses.first > MAX_NEIGHBOURS ? use - MAX_NEIGHBOURS : uses.first;
       i < range_end(uses) && i <= use + MAX_NEIGHBOURS; i++) {
    const Use *near = &map->signal_uses.items[i];
    if (near->is_reference) continue;
    const Signal *sign = &map->signals.items[near->target];
    double drop = mounted_height(sign) - mounted_height(plate);
    if (is_plate(sign) || sign->kind == XODR_SIGNAL_BOARD || sign->orientation != plate->orientation || drop < 0 ||
        drop >= least_drop || fabs(sign->s - plate->s) > SAME_POLE ||
        fabs(sign->t + sign->mount.v - plate->t - plate->mount.v) > SAME_POLE)
      continue;
    best = near->target;
    least_drop = drop;
  }
  if (best != NONE) attach(map, plate, best);
}

void attach_plates(Map *map, Reporter *reporter) {
  FOR_RANGE(i, SINCE(map->signals, 0)) follow_dependencies(map, reporter, i);
  FOR_RANGE(i, SINCE(map->signal_uses, 0)) {
    const Use *use = &map->signal_uses.items[i];
    const Signal *signal = use->is_reference ? NULL : &map->signals.items[use->target];
    if (signal && is_plate(signal) && signal->plate_of == NONE) attach_by_place(map, i);
  }
}
