// Tells apart objects that count as one kind for traffic and queries, but do not look alike.
#pragma once

#include "model/map.h"

typedef enum { FORM_USUAL, FORM_LAMP, FORM_GUIDE_POST, FORM_FENCE } ObjectForm;

ObjectForm object_form(const Map *map, const Object *object);
