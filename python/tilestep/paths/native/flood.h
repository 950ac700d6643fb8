/* A flood back from a search's targets, which is far cheaper for each cell than the search beside
   it. If it dries up before they meet, the targets lie in a pocket, and there is no route. */
#pragma once

#include "map.h"

/* Its cells wait in the map's queue, which begins with the targets. */
typedef struct {
    int head, tail;
    int start;       /* of the search */
    long long cells; /* how many it has covered */
    long long most;  /* a pocket of this many cells or more does not count */
    bool is_over;
} Flood;

/* Go on for about as long as `effort` cells of a search take. True if it has found a pocket. */
bool finds_pocket(Map *map, const Walker *walker, Flood *flood, int effort);
