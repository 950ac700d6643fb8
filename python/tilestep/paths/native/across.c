/* Steps and searches on any board and over several storeys. One square storey has faster ones. */
#include "board.h"
#include "frontier.h"

/* The flags of a spot. Beyond the map and the storeys there is nothing. */
static int flags_at(const Stack *stack, Point at, int storey) {
    if (storey < 0 || storey >= stack->count || !inside(stack->maps[0], at)) {
        return SOLID | VOID_CELL;
    }
    return stack->maps[storey]->flags[cell_at(stack->maps[0], at)];
}

/* The storey on which a step to a cell would end, whatever stands there; -1 for none. */
int storey_after(const Stack *stack, Spot from, Point to) {
    int storey = from.storey;
    if (stack->count == 1) {
        return storey;
    }
    bool is_on_ramp = flags_at(stack, from.at, storey) & RAMP;
    if (is_on_ramp && !(flags_at(stack, to, storey + 1) & VOID_CELL)) {
        return storey + 1;
    }
    int there = flags_at(stack, to, storey);
    if (there & VOID_CELL) {
        return flags_at(stack, to, storey - 1) & RAMP ? storey - 1 : -1;
    }
    /* From under a bridge, a walker meets the high end of its ramp. */
    bool is_covered = !(flags_at(stack, from.at, storey + 1) & VOID_CELL);
    return there & RAMP && is_covered && !is_on_ramp ? -1 : storey;
}

/* Whether a cell cannot be entered, with a `shift` of 0, or left, with one of 4. */
static bool is_barred(const Map *map, int cell, int direction, int shift) {
    int bits = direction <= DOWN ? map->flags[cell] : map->slants[cell];
    return bits >> ((direction - 1) % 4 + shift) & 1;
}

static bool cross_side(const Stack *stack, Spot from, int side, Spot *to) {
    const Map *map = stack->maps[from.storey];
    to->at = neighbour(&map->board, from.at, side, 1);
    to->storey = storey_after(stack, from, to->at);
    return !(flags_at(stack, to->at, to->storey) & CLOSED) &&
           !is_barred(map, cell_at(map, from.at), side, 4) &&
           !is_barred(stack->maps[to->storey], cell_at(map, to->at), side, 0);
}

static bool go_round(const Stack *stack, Spot from, int first, int second) {
    Spot corner, end;
    return cross_side(stack, from, first, &corner) && corner.storey == from.storey &&
           cross_side(stack, corner, second, &end) && end.storey == from.storey;
}

/* As `can_step`, and where the step ends. The walker must stand within the map. */
bool step_across(const Stack *stack, Spot from, int direction, Spot *to) {
    const Map *map = stack->maps[0];
    if (stack->count == 1 && !map->board.is_shaped) {
        *to = (Spot){{from.at.x + DX[direction], from.at.y + DY[direction]}, 0};
        return can_step(map, &stack->walker, cell_at(map, from.at), direction);
    }
    if (is_side(&map->board, direction)) {
        return cross_side(stack, from, direction, to);
    }
    if (map->board.has_six_sides || !stack->walker.diagonals) {
        return false;
    }
    *to = (Spot){neighbour(&map->board, from.at, direction, 1), from.storey};
    int across = DX[direction] < 0 ? LEFT : RIGHT;
    int along = DY[direction] < 0 ? UP : DOWN;
    int ways = go_round(stack, from, across, along) + go_round(stack, from, along, across);
    return ways >= (stack->walker.diagonals == CORNER_CUTTING ? 1 : 2) &&
           storey_after(stack, from, to->at) == from.storey;
}

/* The cells between two spans on one axis; -1 if they overlap. */
static long long room_between(long long gap, int own, int other) {
    long long room = gap > 0 ? gap - own : -gap - other;
    return room < 0 ? -1 : room;
}

static bool touches(const Stack *stack, const Quest *quest, Spot spot) {
    const Board *board = &stack->maps[0]->board;
    Axes gap = gap_between(board, spot.at, quest->goal.at);
    if (board->has_six_sides && steps_over(board, gap) != 1) {
        return false;
    }
    if (!board->has_six_sides) {
        long long a = room_between(gap.a, stack->walker.width, quest->goal_size.x);
        long long b = room_between(gap.b, stack->walker.height, quest->goal_size.y);
        if (a > 0 || b > 0 || a + b == -2) {
            return false;
        }
        if (a + b == 0) {
            Point one = neighbour(board, spot.at, gap.a < 0 ? LEFT : RIGHT, 1);
            Point other = neighbour(board, spot.at, gap.b < 0 ? UP : DOWN, 1);
            int open = !(flags_at(stack, one, spot.storey) & SOLID) +
                       !(flags_at(stack, other, spot.storey) & SOLID);
            return stack->walker.diagonals && spot.storey == quest->goal.storey &&
                   open >= (stack->walker.diagonals == CORNER_CUTTING ? 1 : 2);
        }
    }
    return storey_after(stack, spot, quest->goal.at) == quest->goal.storey;
}

static bool has_arrived(const Stack *stack, const Quest *quest, Spot spot) {
    if (quest->arrive == NEXT_TO) {
        return touches(stack, quest, spot);
    }
    return quest->arrive != EVERYWHERE && spot.storey == quest->goal.storey &&
           spot.at.x == quest->goal.at.x && spot.at.y == quest->goal.at.y;
}

/* No more than the steps that are left. */
static double steps_left(const Stack *stack, const Quest *quest, Point at) {
    const Board *board = &stack->maps[0]->board;
    const Walker *walker = &stack->walker;
    Axes gap = gap_between(board, at, quest->goal.at);
    bool is_direct = board->has_six_sides || walker->diagonals;
    double steps = is_direct ? steps_over(board, gap) : llabs(gap.a) + llabs(gap.b);
    if (quest->arrive == NEXT_TO) {
        steps -= (double)quest->goal_size.x + quest->goal_size.y;
        steps -= walker->width + walker->height - 3;
    }
    return quest->arrive == EVERYWHERE || steps < 0 ? 0 : steps;
}

/* A node is a cell of the ground, plus this for each storey. */
static int span_of(const Map *map) {
    return map->stride * (map->height + 2);
}

static Spot spot_of(const Map *map, int node) {
    return (Spot){point_of(map, node % span_of(map)), node / span_of(map)};
}

/* Search in the nodes of `work`, and list those that are closed in its queue. `*end` is where the
   way ends: at the goal, or else as near to it as any. */
static int explore(const Stack *stack, const Quest *quest, Map *work, int *closed, int *end) {
    const Map *map = stack->maps[0];
    double least = INFINITY;
    for (int storey = 0; storey < stack->count; storey++) {
        least = fmin(least, least_cost(stack->maps[storey]));
    }
    long long nearest = INT64_MAX;
    begin_search(work);
    *end = quest->start.storey * span_of(map) + cell_at(map, quest->start.at);
    offer(work, *end, 0, 0, 0);
    for (int node; (node = close_next(work));) {
        Spot spot = spot_of(map, node);
        double cost = work->nodes[node].cost;
        work->queue[(*closed)++] = node;
        if (has_arrived(stack, quest, spot)) {
            *end = node;
            return *closed == 1 ? ALREADY_THERE : FOUND;
        }
        long long distance =
            squared_length(&map->board, gap_between(&map->board, spot.at, quest->goal.at));
        if (distance < nearest || (distance == nearest && cost < work->nodes[*end].cost)) {
            nearest = distance;
            *end = node;
        }
        if (*closed - 1 == quest->budget) {
            return BUDGET_SPENT;
        }
        for (int way = LEFT; way <= RIGHT_DOWN; way++) {
            Spot to;
            if (!step_across(stack, spot, way, &to)) {
                continue;
            }
            int cell = cell_at(map, to.at);
            double step = cost_under(stack->maps[to.storey], &stack->walker, cell);
            step *= is_side(&map->board, way) ? 1 : M_SQRT2;
            if (cost + step <= quest->limit) {
                double left = steps_left(stack, quest, to.at) * least;
                offer(work, to.storey * span_of(map) + cell, node, cost + step, left);
            }
        }
    }
    return quest->arrive == NEAREST ? PARTIAL : NO_ROUTE;
}

/* The start, and then the spots of the route; or, for EVERYWHERE, all that were reached. */
static Waypoints listed(const Stack *stack, const Quest *quest, Map *work) {
    int count = 0;
    int end;
    int outcome = explore(stack, quest, work, &count, &end);
    if (quest->arrive != EVERYWHERE) {
        end = outcome == NO_ROUTE ? work->queue[0] : end;
        count = 0;
        for (int node = end; node && !work->out_of_memory; node = work->nodes[node].parent) {
            count++;
        }
        for (int place = count, node = end; place; node = work->nodes[node].parent) {
            work->queue[--place] = node;
        }
    }
    Waypoint *list = work->out_of_memory ? NULL : malloc(count * sizeof(Waypoint));
    Waypoints found = {list, count, outcome};
    work->out_of_memory = false;
    for (int place = 0; found.list && place < count; place++) {
        Node *node = &work->nodes[work->queue[place]];
        int before = node->parent ? work->nodes[node->parent].parent : 0;
        list[place] = (Waypoint){spot_of(stack->maps[0], work->queue[place]), node->cost, before};
        node->parent = place; /* for those that come after it to read */
    }
    return found;
}

/* The start may be solid, but must lie within the map. */
Waypoints search_across(const Stack *stack, const Quest *quest) {
    if (stack->count == 1) {
        return listed(stack, quest, stack->maps[0]);
    }
    long long nodes = (long long)span_of(stack->maps[0]) * stack->count;
    if (nodes > INT32_MAX / (long long)sizeof(Node)) {
        return (Waypoints){0};
    }
    Map work = {.nodes = calloc(nodes, sizeof(Node)), .queue = malloc(nodes * sizeof(int))};
    Waypoints found = work.nodes && work.queue ? listed(stack, quest, &work) : (Waypoints){0};
    free(work.nodes);
    free(work.queue);
    free(work.heap);
    return found;
}

/* As `fill_field`. */
void fill_shaped_field(Map *map, const Walker *walker, double limit, double *costs,
                       uint8_t *directions) {
    const Stack stack = {&map, 1, *walker};
    for (int cell; (cell = close_next(map));) {
        Point at = point_of(map, cell);
        Node node = map->nodes[cell];
        costs[at.y * map->width + at.x] = node.cost;
        directions[at.y * map->width + at.x] = node.parent;
        for (int way = LEFT; way <= RIGHT_DOWN; way++) {
            Spot from = {neighbour(&map->board, at, way, -1), 0};
            double step = map->costs[cell] * (is_side(&map->board, way) ? 1 : M_SQRT2);
            if (node.cost + step <= limit && !(flags_at(&stack, from.at, 0) & CLOSED) &&
                step_across(&stack, from, way, &(Spot){0})) {
                offer(map, cell_at(map, from.at), way, node.cost + step, 0);
            }
        }
    }
}
