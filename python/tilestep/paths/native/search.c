/* Routes by A*, and distance fields by Dijkstra's algorithm. */
#include <limits.h>

#include "fast_search.h"
#include "frontier.h"

/* The cells where a route may end are the first `count` of the map's queue. */
enum { FEW = 48 };
typedef struct {
    int count;
    Point low, high, few[FEW];
} Targets;

static void add_target(Map *map, Targets *targets, Point at) {
    if (!targets->count) {
        targets->low = targets->high = at;
    }
    if (at.x < targets->low.x) {
        targets->low.x = at.x;
    }
    if (at.y < targets->low.y) {
        targets->low.y = at.y;
    }
    if (at.x > targets->high.x) {
        targets->high.x = at.x;
    }
    if (at.y > targets->high.y) {
        targets->high.y = at.y;
    }
    if (targets->count < FEW) {
        targets->few[targets->count] = at;
    }
    int cell = map->queue[targets->count++] = cell_at(map, at);
    map->wanted[cell] = map->flooded[cell] = map->stamp;
}

/* The rectangle round the targets is a last resort: if its near corner is no target, every cell
   between there and the start looks better than it is, and is expanded. */
static inline double length_left(const Targets *targets, Point at, int diagonals) {
    if (targets->count < 2 || targets->count > FEW) {
        return open_length(gap(at.x, targets->low.x, targets->high.x),
                           gap(at.y, targets->low.y, targets->high.y), diagonals);
    }
    double least = INFINITY;
    for (const Point *to = targets->few; to < targets->few + targets->count; to++) {
        double length = open_length(at.x - to->x, at.y - to->y, diagonals);
        if (length < least) {
            least = length;
        }
    }
    return least;
}

static inline long long squared_distance(Point a, Point b) {
    long long dx = a.x - b.x;
    long long dy = a.y - b.y;
    return dx * dx + dy * dy;
}

static bool is_open(const Map *map, Point at) {
    return inside(map, at) && !(map->flags[cell_at(map, at)] & SOLID);
}

/* The places where the walker touches the goal: a ring, whose corners may be walled off. */
static void add_ring(Map *map, const Query *query, Targets *targets) {
    const Walker *walker = &query->walker;
    Point low = {query->goal.x - walker->width, query->goal.y - walker->height};
    Point high = {query->goal.x + query->goal_size.x, query->goal.y + query->goal_size.y};
    for (int y = low.y < 0 ? 0 : low.y; y <= high.y && y < map->height; y++) {
        for (int x = low.x < 0 ? 0 : low.x; x <= high.x && x < map->width; x++) {
            int dx = (x == low.x) - (x == high.x);
            int dy = (y == low.y) - (y == high.y);
            if (!(dx || dy) || !fits(map, walker, (Point){x, y})) {
                continue;
            }
            if (dx && dy) {
                Point tip = {dx > 0 ? query->goal.x - 1 : x, dy > 0 ? query->goal.y - 1 : y};
                int sides = is_open(map, (Point){tip.x + dx, tip.y}) +
                            is_open(map, (Point){tip.x, tip.y + dy});
                if (!walker->diagonals || sides < (walker->diagonals == CORNER_CUTTING ? 1 : 2)) {
                    continue;
                }
            }
            add_target(map, targets, (Point){x, y});
        }
    }
}

/* A search with a budget tells a pocket from a long way if the pocket has fewer than
   `POCKET_CELLS` for each `ROUND` of the budget. Recordings depend on these two numbers. */
enum { ROUND = 64, POCKET_CELLS = 384, FLOOD_EFFORT = 12 };

/* A*. It is compiled twice: `is_simple` promises a walker of one cell that goes in four directions,
   which is what most games ask for. */
static inline __attribute__((always_inline)) int
expand(Map *map, const Query *query, const Targets *targets, Flood *flood, bool is_simple,
       int *end) {
    const Walker walker = is_simple ? (Walker){1, 1, STRAIGHT_ONLY} : query->walker;
    const double least = least_cost(map);
    const bool is_even = map->least_cells == map->open_cells;
    const uint32_t stamp = map->stamp;
    const int stride = map->stride;
    Node *nodes = map->nodes;
    long long nearest = INT64_MAX;
    long long expanded = 0;
    offer(map, query->start, 0, 0, 0);
    for (int cell; (cell = close_next(map)); expanded++) {
        if (map->wanted[cell] == stamp) {
            *end = cell;
            return FOUND;
        }
        Point at = point_of(map, cell);
        double cost = nodes[cell].cost;
        if (query->budget >= 0) {
            long long distance = squared_distance(at, query->goal);
            if (distance < nearest || (distance == nearest && cost < nodes[*end].cost)) {
                nearest = distance;
                *end = cell;
            }
            if (expanded == query->budget) {
                return finds_pocket(map, &query->walker, flood, INT_MAX) ? NO_ROUTE : BUDGET_SPENT;
            }
        }
        bool ends_round = expanded % ROUND == ROUND - 1;
        if (ends_round && finds_pocket(map, &query->walker, flood, FLOOD_EFFORT)) {
            return NO_ROUTE;
        }
        const int last_way = walker.diagonals ? RIGHT_DOWN : DOWN;
#pragma GCC unroll 4
        for (int way = LEFT; way <= last_way; way++) {
            int next = cell + DY[way] * stride + DX[way];
            if (nodes[next].stamp > stamp || !can_step(map, &walker, cell, way)) {
                continue;
            }
            double step = is_even ? least : cost_under(map, &walker, next);
            double reached = cost + step * (way > DOWN ? DIAGONAL : 1);
            if (improves(map, next, reached)) {
                Point to = {at.x + DX[way], at.y + DY[way]};
                double left = length_left(targets, to, walker.diagonals);
                open_node(map, next, cell, reached, left * least);
            }
        }
    }
    return NO_ROUTE;
}

static Aim aim_at(const Query *query, const Targets *targets) {
    if (query->arrive != NEXT_TO) {
        return (Aim){targets->low, targets->high, 0};
    }
    Point high = {query->goal.x + query->goal_size.x - 1, query->goal.y + query->goal_size.y - 1};
    return (Aim){query->goal, high, 1};
}

/* With no targets, it makes for the goal's place. If it has a budget and fails, `*end` is the
   nearest cell seen; `is_thorough` keeps it from giving up before it has seen them all. */
static int search(Map *map, const Query *query, Targets targets, bool is_thorough, int *end) {
    const Walker *walker = &query->walker;
    bool is_small = walker->width == 1 && walker->height == 1;
    Flood flood = {.tail = targets.count, .start = query->start, .is_over = is_thorough};
    flood.most = query->budget < 0 ? INT64_MAX : query->budget / ROUND * POCKET_CELLS;
    if (!targets.count) {
        if (!is_thorough) {
            return NO_ROUTE;
        }
        targets.low = targets.high = (Point){fmin(fmax(query->goal.x, 0), map->width),
                                             fmin(fmax(query->goal.y, 0), map->height)};
    }
    least_cost(map); /* which counts the cells that have it */
    bool is_simple = is_small && !walker->diagonals;
    bool is_fast = is_simple && query->is_fast && query->budget < 0;
    if (targets.count == 1 && query->budget < 0 && is_small && !map->edged_cells &&
        map->least_cells == map->open_cells &&
        (is_fast || walker->diagonals == NO_CORNER_CUTTING)) {
        if (finds_pocket(map, walker, &flood, map->open_cells / 4096 + 2)) {
            return NO_ROUTE;
        }
        *end = map->queue[0];
        bool is_found = (is_fast ? straight_jump_search : jump_search)(map, query->start, *end);
        return is_found ? FOUND : NO_ROUTE;
    }
    if (is_fast) {
        return fast_search(map, query->start, aim_at(query, &targets), &flood, end);
    }
    return is_simple ? expand(map, query, &targets, &flood, true, end)
                     : expand(map, query, &targets, &flood, false, end);
}

/* Begin a search whose targets are the reachable cells nearest to the goal. */
static Targets nearest_targets(Map *map, const Query *query) {
    begin_search(map);
    int *queue = map->queue;
    int tail = 0;
    int kept = 0;
    long long nearest = INT64_MAX;
    map->flooded[queue[tail++] = query->start] = map->stamp;
    for (int head = 0; head < tail; head++) {
        int cell = queue[head];
        long long distance = squared_distance(point_of(map, cell), query->goal);
        if (distance < nearest) {
            nearest = distance;
            kept = 0;
        }
        if (distance == nearest) {
            queue[kept++] = cell; /* over cells that are done with */
        }
        for (int direction = LEFT; direction <= DOWN; direction++) {
            int next = cell + map->offsets[direction];
            if (map->flooded[next] != map->stamp && can_go(map, &query->walker, cell, direction)) {
                map->flooded[queue[tail++] = next] = map->stamp;
            }
        }
    }
    begin_search(map);
    Targets targets = {0};
    for (int i = 0; i < kept; i++) {
        add_target(map, &targets, point_of(map, queue[i]));
    }
    return targets;
}

int find_route(Map *map, const Query *query, int *end) {
    begin_search(map);
    Targets targets = {0};
    if (query->arrive == NEXT_TO) {
        add_ring(map, query, &targets);
    } else if (fits(map, &query->walker, query->goal)) {
        add_target(map, &targets, query->goal);
    }
    *end = query->start;
    if (map->wanted[query->start] == map->stamp) {
        return ALREADY_THERE;
    }
    /* A flood of the whole map would not keep to a budget. */
    bool is_thorough = query->arrive == NEAREST && query->budget >= 0;
    int outcome = search(map, query, targets, is_thorough, end);
    if (outcome != NO_ROUTE) {
        return outcome;
    }
    if (query->arrive != NEAREST) {
        *end = query->start;
        return NO_ROUTE;
    }
    if (!is_thorough) {
        search(map, query, nearest_targets(map, query), false, end);
    }
    return PARTIAL;
}

/* Work outwards from the goals, which are the open nodes. The arrays have no border. */
void fill_field(Map *map, const Walker *walker, double limit, double *costs, uint8_t *directions) {
    for (int cell; (cell = close_next(map));) {
        Point at = point_of(map, cell);
        Node node = map->nodes[cell];
        costs[at.y * map->width + at.x] = node.cost;
        directions[at.y * map->width + at.x] = node.parent; /* here, the way to the parent */
        double entering = cost_under(map, walker, cell);
        for (int way = LEFT; way <= (walker->diagonals ? RIGHT_DOWN : DOWN); way++) {
            int from = cell - map->offsets[way];
            double cost = node.cost + entering * (way > DOWN ? M_SQRT2 : 1);
            if (cost <= limit && map->nodes[from].stamp <= map->stamp &&
                can_step_to(map, walker, cell, way)) {
                offer(map, from, way, cost, 0);
            }
        }
    }
}
