#pragma once

#include "flood.h"

/* No target is nearer to a cell than this rectangle is, less `reach` steps. */
typedef struct {
    Point low, high;
    int reach;
} Aim;

/* As the search of `find_route`, whose targets are `wanted`. */
int fast_search(Map *map, int start, Aim aim, Flood *flood, int *end);
