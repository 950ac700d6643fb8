/* The commonest work of a crowd, a run of members who just wander, in one short loop. It does what
   `land`, `wander` and `set_out` of crowd.c would, and a test holds the two equal.

   Members act in no order of memory, so what a try needs of a roaming member's mind travels in its
   date: the `cell` on which it lands, its `luck`, and the state that it `was` in before its latest
   try. The mind falls behind until `write_minds`, and may not be changed until `recall`.

   Its speed is its pose's `duration`, which is that of its latest step. One that begins by standing
   has none such, so it borrows the field, of which a view reads nothing while it stands. The rest
   of a pose is always current. */
#include "act.h"

/* What a date has for `was` while the mind is current. */
enum { WRITTEN = IDLE };
/* A flag of a mind that is behind: its `luck` keeps the `duration` that was in the pose. */
enum { HAS_BORROWED = 2 * ENDLESS };
_Static_assert(STEPPING % 2 == 1 && PAUSING % 2 == 0, "the loop tells them by this bit");

/* An outcome's number is twice the side that was tried, from LEFT on, plus one if it was free. */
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
        outcomes->offset[number] = goes * crowd->map->offsets[way];
    }
}

void begin_to_roam(const Crowd *crowd, Pose *pose, Mind *mind) {
    Agenda *agenda = crowd->agenda;
    int cell = cell_of(crowd->map, (int64_t)pose->x + pose->dx, (int64_t)pose->y + pose->dy);
    /* After a step that is shorter than a slot, a date may go in the heap. */
    bool is_in_wheel = mind->speed >> SLOT_BITS && mind->due >> SLOT_BITS > agenda->opened;
    bool stands = pose->state == PAUSING;
    /* Only a save can give one that stands a latest step that ends in the future. */
    bool is_odd = stands && pose->start + pose->duration >= mind->due;
    if (cell < 0 || !is_in_wheel || is_odd || agenda->out_of_memory) {
        return;
    }
    Date *date = agenda->ends[slot_of(mind->due)] - 1;
    date->cell = cell;
    date->luck = mind->luck;
    date->was = stands ? PAUSING : WRITTEN;
    if (stands) {
        mind->flags |= HAS_BORROWED;
        mind->luck = pose->duration;
        pose->duration = mind->speed;
        agenda->has_roamed = true;
    }
}

/* What a crowd must heed beside walls. Each kind has its own copy of the loop. */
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
    int stride = crowd->map->stride;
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
        uint64_t state = pose->state;
        uint32_t row = date->row;
        next->order = ++order;
        next->was = state;
        next->row = row;

        uint32_t left = cell - pose->dy * stride - pose->dx;
        pose->x += pose->dx;
        pose->y += pose->dy;
        bits[left / 64] ^= state % 2 << left % 64;

        uint64_t word = bits[target / 64];
        uint64_t goes = (open[target / 64] & ~word) >> target % 64 & 1;
        if (heed == ANYTHING) {
            goes &= !is_barred(crowd, cell, LEFT + side);
        }
        bits[target / 64] = word | goes << target % 64;
        steps += goes;

        size_t outcome = outcome_of(side, goes);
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
    turns_of(crowd, pose->num); /* The loop only reads what is known. */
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

bool write_mind(const Date *date, Pose *pose, Mind *mind) {
    if (date->was == WRITTEN) {
        return true;
    }
    bool goes = pose->state == STEPPING;
    bool still_borrows = mind->flags & HAS_BORROWED && pose->start < mind->due;
    if (still_borrows) {
        pose->duration = mind->luck;
    } else {
        /* One that stands came by its latest step; one that set out after standing, by none. */
        int before = date->was == STEPPING ? way_of(date->luck - LUCK_STEP, false) : UNKNOWN;
        mind->came_x = DX[goes ? before : pose->move];
        mind->came_y = DY[goes ? before : pose->move];
    }
    mind->due = date->due;
    mind->order = date->order;
    mind->luck = date->luck;
    mind->flags = (mind->flags & ENDLESS) | goes * WALKS;
    return !still_borrows;
}

typedef struct {
    Pose *poses;
    Mind *minds;
} Rows;

static void write_some(Date *first, Date *end, void *context) {
    const Rows *rows = context;
    const Date *fetched = first;
    for (Date *date = first; date < end; date++) {
        for (; fetched < end && fetched - date < AHEAD; fetched++) {
            __builtin_prefetch(&rows->poses[fetched->row]);
            __builtin_prefetch(&rows->minds[fetched->row], 1);
        }
        if (date->cell && !write_mind(date, &rows->poses[date->row], &rows->minds[date->row])) {
            date->cell = 0;
        }
        date->was = WRITTEN;
    }
}

void write_minds(Agenda *agenda, Pose *poses, Mind *minds) {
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
