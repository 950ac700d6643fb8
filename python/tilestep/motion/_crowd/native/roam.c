/* The commonest work of a crowd, a run of members who just wander, in one short loop. It does what
   `land`, `wander` and `set_out` of crowd.c would, and a test holds the two equal.

   Members act in no order of memory, so what a try needs of a roaming member's mind travels in its
   date: the `cell` on which it lands, its `luck`, and the outcomes of its `latest` try and of the
   `former`. The pose is always current, for the view. The mind falls behind until `write_minds`,
   and may not be changed until `recall`. */
#include "act.h"

/* An outcome's number is twice the side that was tried, counted from LEFT, plus one if it was free. */
INLINE size_t outcome_of(size_t side, size_t goes) {
    return 2 * side + goes;
}

void prepare_to_roam(Crowd *crowd) {
    Outcomes *outcomes = &crowd->outcomes;
    for (unsigned number = 0; number < OUTCOMES; number++) {
        int way = LEFT + number / 2;
        int goes = number % 2;
        Pose kept = {.anim = 0xFF, .move = goes ? 0 : 0xFF};
        Pose set = {.face = way, .state = goes ? STEPPING : PAUSING, .move = goes * way};
        set.dx = goes * DX[way];
        set.dy = goes * DY[way];
        outcomes->kept[number] = kept.doing;
        outcomes->set[number] = set.doing;
        outcomes->dx[number] = set.dx;
        outcomes->dy[number] = set.dy;
        outcomes->offset[number] = goes * crowd->map->offsets[way];
    }
}

void begin_to_roam(const Crowd *crowd, Date *date) {
    const Pose *pose = &crowd->poses[date->row];
    date->cell = cell_of(crowd->map, pose->x + pose->dx, pose->y + pose->dy);
    date->luck = crowd->minds[date->row].luck;
    date->latest = outcome_of(pose->move - LEFT, true);
    date->is_written = true;
}

/* What a floor has for a crowd to heed, beside its walls. Each kind has its own copy of the loop. */
typedef enum { NOTHING, WALKERS_ONLY, ANYTHING } Heed;

/* Ask early for the memory that a member who acts soon will need. */
INLINE void fetch(const Crowd *crowd, const Pose *poses, const Date *date, Heed heed) {
    __builtin_prefetch(&poses[date->row], 1);
    if (heed == ANYTHING && crowd->marks) {
        __builtin_prefetch(&crowd->marks[date->cell]);
    }
    if (heed == ANYTHING && crowd->rows) {
        __builtin_prefetch(&crowd->rows[date->cell], 1);
    }
    if (heed == ANYTHING && crowd->map->edged_cells) {
        __builtin_prefetch(&crowd->map->flags[date->cell]);
    }
}

/* Whether an edge, a walker or another crowd bars a step. */
INLINE bool is_barred(const Crowd *crowd, int cell, int way) {
    const Map *map = crowd->map;
    bool is_held = is_held_by_rivals(&crowd->rivals, cell + map->offsets[way]);
    return is_held | (map->edged_cells ? bars(map, cell, way) : 0);
}

/* It stops at whatever would take a call, so that all it needs stays in registers. The processor
   cannot foresee whether a try succeeds, so that is a number and not a branch. */
INLINE void go_round(Crowd *crowd, int64_t until, Heed heed) {
    Agenda *agenda = crowd->agenda;
    const Outcomes *outcomes = &crowd->outcomes;
    Pose *poses = crowd->poses;
    uint64_t *bits = crowd->bits;
    const uint64_t *open = crowd->map->open;
    const uint64_t *walkers = crowd->rivals.walkers;
    uint32_t order = crowd->counts->order;
    uint64_t steps = 0;
    Date *date = agenda->next;
    for (; date->due <= until; date++) {
        fetch(crowd, poses, date + AHEAD, heed);
        Pose *pose = &poses[date->row];
        int64_t due = date->due + pose->duration;
        unsigned slot = slot_of(due);
        Date *next = agenda->ends[slot];
        uint32_t cell = date->cell;
        if (next == agenda->limits[slot] || !cell) {
            break;
        }
        next->due = due;
        next->luck = date->luck + LUCK_STEP;
        size_t side = way_of(next->luck, false) - LEFT;
        uint32_t target = cell + outcomes->offset[outcome_of(side, true)];
        const Faces *known = known_faces(crowd, pose->num);
        if (known->num != pose->num || (heed == WALKERS_ONLY && bit_at(walkers, target)) ||
            (heed == ANYTHING && crowd->marks && crowd->marks[cell])) {
            break;
        }
        pose->num = known->turned[LEFT + side];
        agenda->ends[slot] = next + 1;
        next->order = ++order;

        size_t landed = date->latest;
        uint32_t row = date->row;
        uint32_t left = cell - outcomes->offset[landed];
        bits[left / 64] ^= (uint64_t)landed % 2 << left % 64;
        pose->x += outcomes->dx[landed];
        pose->y += outcomes->dy[landed];

        uint64_t word = bits[target / 64];
        uint64_t goes = (open[target / 64] & ~word) >> target % 64 & 1;
        if (heed == ANYTHING) {
            goes &= !is_barred(crowd, cell, LEFT + side);
        }
        bits[target / 64] = word | goes << target % 64;
        steps += goes;

        size_t outcome = outcome_of(side, goes);
        next->latest = outcome;
        next->former = landed;
        next->is_written = false;
        next->row = row;
        next->cell = cell + outcomes->offset[outcome];
        pose->doing = (pose->doing & outcomes->kept[outcome]) | outcomes->set[outcome];
        pose->start += (date->due - pose->start) * goes;
        if (heed == ANYTHING && crowd->rows) {
            crowd->rows[next->cell] = row;
        }
    }
    int64_t count = date - agenda->next;
    agenda->next = date;
    crowd->counts->order += count;
    crowd->counts->tries += count;
    crowd->counts->changes += count;
    crowd->counts->steps += steps;
}

/* Inlined in the general loop, it would have to share the registers with that. */
__attribute__((noinline)) bool roam(Crowd *crowd, int64_t until) {
    Agenda *agenda = crowd->agenda;
    const Date *first = agenda->next;
    const Pose *pose = &crowd->poses[first->row];
    turns_of(crowd, pose->num);
    if (!agenda_make_room(agenda, slot_of(first->due + pose->duration))) {
        return false;
    }
    if (crowd->marks || crowd->rows || crowd->map->edged_cells || crowd->rivals.crowd_count) {
        go_round(crowd, until, ANYTHING);
    } else if (crowd->rivals.walkers) {
        go_round(crowd, until, WALKERS_ONLY);
    } else {
        go_round(crowd, until, NOTHING);
    }
    agenda->has_roamed = true;
    return agenda->next != first;
}

void write_mind(const Date *date, const Pose *pose, Mind *mind) {
    if (date->is_written) {
        return;
    }
    bool goes = date->latest % 2;
    /* One that stands came by its latest step, and one that has set out after standing by none. */
    int came = date->former % 2 ? LEFT + date->former / 2 : goes ? UNKNOWN : pose->move;
    mind->due = date->due;
    mind->order = date->order;
    mind->luck = date->luck;
    mind->flags = (mind->flags & ENDLESS) | goes * WALKS;
    mind->came_x = DX[came];
    mind->came_y = DY[came];
}

typedef struct {
    const Pose *poses;
    Mind *minds;
} Rows;

static void write_some(Date *first, Date *end, void *context) {
    const Rows *rows = context;
    for (const Date *date = first; date < end && date < first + PAGE_DATES; date++) {
        __builtin_prefetch(&rows->minds[date->row], 1);
    }
    for (Date *date = first; date < end; date++) {
        if (date->cell) {
            write_mind(date, &rows->poses[date->row], &rows->minds[date->row]);
            date->is_written = true;
        }
    }
}

void write_minds(Agenda *agenda, const Pose *poses, Mind *minds) {
    if (agenda->has_roamed) {
        agenda_visit_new(agenda, write_some, &(Rows){poses, minds});
        agenda->has_roamed = false;
    }
}

static void recall_some(Date *first, Date *end, void *context) {
    const uint64_t *chosen = context;
    for (Date *date = first; date < end; date++) {
        if (bit_at(chosen, date->row)) {
            date->cell = 0;
        }
    }
}

bool recall(Agenda *agenda, const Mind *minds, size_t size, const int64_t *rows, size_t count) {
    uint64_t *chosen = calloc(size / 64 + 1, sizeof *chosen);
    if (!chosen) {
        return false;
    }
    bool is_wanted[SLOTS] = {0};
    for (size_t i = 0; i < count; i++) {
        set_bit(chosen, rows[i], true);
        is_wanted[slot_of(minds[rows[i]].due)] = true;
    }
    agenda_visit(agenda, is_wanted, recall_some, chosen);
    free(chosen);
    return true;
}
