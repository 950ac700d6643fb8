/* What a crowd's member does when its time has come. The rules are those of motion/_rules. */
#include "act.h"

static const uint8_t OPPOSITE[] = {UNKNOWN,    RIGHT,     DOWN,     LEFT,   UP,
                                   RIGHT_DOWN, LEFT_DOWN, RIGHT_UP, LEFT_UP};
/* A step that a member chooses for itself takes at least this long, or it might never stop. */
enum { LEAST_TIME = 1000, SECOND = 1000000 };

typedef struct {
    Crowd *crowd;
    Pose *pose;
    Mind *mind;
    int row;
    int64_t now;
} Act;

static inline bool is_held(const void *index, int cell) {
    const Crowd *crowd = index;
    bool is_own = bit_at(crowd->bits, cell);
    return is_own | is_held_by_rivals(&crowd->rivals, cell);
}

INLINE void take_cell(const Act *act, int cell) {
    set_bit(act->crowd->bits, cell, true);
    if (act->crowd->rows) {
        act->crowd->rows[cell] = act->row;
    }
}

INLINE void act_in(const Act *act, int state, int64_t delay) {
    Mind *mind = act->mind;
    act->pose->state = state;
    mind->due = act->now + delay;
    mind->order = ++act->crowd->counts->order;
    agenda_add(act->crowd->agenda, mind->due, mind->order, act->row);
}

void look_up_faces(const Crowd *crowd, uint32_t num, Faces *found) {
    int place = 0;
    for (int size = crowd->face_count; size > 1; size -= size / 2) {
        place += crowd->faces[place + size / 2].num <= num ? size / 2 : 0;
    }
    bool is_bound = crowd->face_count && crowd->faces[place].num == num;
    found->num = num;
    for (int face = 0; face < 9; face++) {
        found->turned[face] = is_bound ? crowd->faces[place].turned[face] : num;
    }
}

INLINE void turn_to(const Act *act, unsigned face) {
    Pose *pose = act->pose;
    pose->face = face = face < 9 ? face : UNKNOWN;
    pose->num = turns_of(act->crowd, pose->num)[face];
}

/* That of one who acts soon, which was asked for some acts ago and has arrived by now. */
INLINE const Pose *coming_pose(const Crowd *crowd) {
    return &crowd->poses[crowd->agenda->next[AHEAD / 3].row];
}

INLINE void let_go(const Act *act, int cell) {
    if (cell >= 0) {
        clear_bit(act->crowd->bits, cell);
    }
}

INLINE void report_failure(const Act *act, int x, int y, int why) {
    if (act->crowd->hears) {
        agenda_report(act->crowd->agenda, (Event){act->now, act->mind->id, x, y, BLOCKED, why, 0});
    }
}

/* What happens only once is noted even if nobody listens, since a snapshot holds it until told. */
INLINE void record(const Act *act, int kind, int x, int y, int detail) {
    agenda_report(act->crowd->agenda, (Event){act->now, act->mind->id, x, y, kind, detail, 1});
}

INLINE int judge(const Act *act, int way) {
    const Map *map = act->crowd->map;
    int64_t x = act->pose->x;
    int64_t y = act->pose->y;
    int from = cell_of(map, x, y);
    int to = cell_of(map, x + DX[way], y + DY[way]);
    if ((from | to) < 0) {
        return BOUNDS;
    }
    if (way <= DOWN && !map->edged_cells) { /* Bits stay in the cache, where flags do not. */
        return is_held(act->crowd, to) * OCCUPIED | !bit_at(map->open, to) * TERRAIN;
    }
    act->crowd->reads_flags = true;
    Walker walker = {1, 1, act->crowd->diagonals};
    return judge_step(map, &walker, (Holders){is_held, act->crowd}, from, way);
}

/* Reserve the target. A step that takes no time is left for the caller to land. */
INLINE bool set_out(const Act *act, int dx, int dy, uint32_t duration, int flags) {
    Crowd *crowd = act->crowd;
    Pose *pose = act->pose;
    int from = cell_of(crowd->map, pose->x, pose->y);
    int down = dy * crowd->map->stride;
    take_cell(act, from + down + dx);
    if (flags & SWEEPS) {
        take_cell(act, from + dx);
        take_cell(act, from + down);
    }
    if (pose->start + pose->duration != act->now) {
        act->mind->came_x = act->mind->came_y = 0;
    }
    pose->dx = dx;
    pose->dy = dy;
    pose->start = act->now;
    pose->duration = duration;
    pose->state = STEPPING;
    act->mind->flags |= flags;
    crowd->counts->steps++;
    if (duration) {
        act_in(act, STEPPING, duration);
    }
    return duration;
}

INLINE bool walk(const Act *act, int way, uint32_t duration) {
    bool sweeps = way > DOWN && act->crowd->diagonals != CORNER_CUTTING;
    act->pose->move = way;
    return set_out(act, DX[way], DY[way], duration, sweeps ? WALKS | SWEEPS : WALKS);
}

/* Whether the cell is slippery. */
INLINE bool enter(const Act *act, int cell) {
    int mark = act->crowd->marks && cell >= 0 ? act->crowd->marks[cell] : 0;
    if (mark > 1) {
        record(act, ENTERED, act->pose->x, act->pose->y, mark >> 1);
    }
    return mark & 1;
}

/* The way that it slides on, if any. */
INLINE int land(const Act *act) {
    const Map *map = act->crowd->map;
    Pose *pose = act->pose;
    int flags = act->mind->flags;
    int x = pose->x;
    int y = pose->y;
    int way = pose->move % 9u;
    bool has_moved = pose->dx | pose->dy;
    act->mind->came_x = pose->dx;
    act->mind->came_y = pose->dy;
    pose->x += pose->dx;
    pose->y += pose->dy;
    pose->dx = pose->dy = 0;
    pose->state = IDLE;
    act->mind->flags &= ENDLESS;
    if (!has_moved) {
        return UNKNOWN;
    }
    let_go(act, cell_of(map, x, y));
    if (flags & SWEEPS) {
        let_go(act, cell_of(map, pose->x, y));
        let_go(act, cell_of(map, x, pose->y));
    }
    bool is_on_ice = act->crowd->marks && enter(act, cell_of(map, pose->x, pose->y));
    return is_on_ice && flags & WALKS && way && !judge(act, way) ? way : UNKNOWN;
}

static void finish(const Act *act, int kind, int x, int y, int detail) {
    act->mind->plan = -1;
    act->mind->place = act->mind->count = act->mind->flags = 0;
    record(act, kind, x, y, detail);
}

/* Whether it may move now, which spends its turn. If not, it is left waiting. */
INLINE bool take_turn(const Act *act) {
    Mind *mind = act->mind;
    if (!act->crowd->by_turns) {
        return true;
    }
    if (act->now == act->crowd->turn_time && mind->turn < act->crowd->turn) {
        mind->turn = act->crowd->turn;
        if (!mind->skip) {
            return true;
        }
        mind->skip--;
    }
    act->pose->state = WAITING;
    return false;
}

/* Stand for a while. A turn counts as a second, and one that was tried in is over anyway. */
INLINE void stand(const Act *act, int64_t step, int64_t pause) {
    if (!act->crowd->by_turns) {
        return act_in(act, PAUSING, step + pause);
    }
    act->mind->skip = (pause + SECOND - 1) / SECOND;
    act->pose->state = WAITING;
}

static void refuse(const Act *act, int why, int x, int y) {
    if (why == OCCUPIED && act->crowd->waits) {
        stand(act, act->crowd->tick, 0);
    } else {
        finish(act, BLOCKED, x, y, why);
    }
}

INLINE uint32_t own_pace(const Mind *mind) {
    return mind->speed < LEAST_TIME ? LEAST_TIME : mind->speed;
}

static int64_t reach(const Mind *mind, int64_t x, int64_t y) {
    int64_t across = llabs(x - mind->home_x);
    int64_t along = llabs(y - mind->home_y);
    return across > along ? across : along;
}

/* Each of these carries out a part of an order, and tells whether the member goes on at once. */

/* `count` is twice the tries so far, plus one while a pause is owed. */
INLINE bool wander(const Act *act, const Order *order) {
    Mind *mind = act->mind;
    Pose *pose = act->pose;
    int radius = order->a;
    int tries = order->b;
    uint32_t pause = order->c;
    if (tries >= 0 && mind->count / 2 >= tries) {
        mind->place++;
        mind->count = 0;
        return true;
    }
    if (mind->count & 1) {
        mind->count--;
        stand(act, 0, pause);
        return false;
    }
    if (!take_turn(act)) {
        return false;
    }
    if (!mind->count) {
        mind->home_x = pose->x;
        mind->home_y = pose->y;
    }
    mind->count = tries < 0 ? 2 : mind->count + 2;
    act->crowd->counts->tries++;
    int way = way_of(mind->luck += LUCK_STEP, order->d);
    int x = pose->x + DX[way];
    int y = pose->y + DY[way];
    /* One that was carried too far may walk on, but no farther out. */
    bool strays = radius >= 0 && reach(mind, x, y) > radius &&
                  reach(mind, x, y) > reach(mind, pose->x, pose->y);
    turn_to(act, way);
    int why = strays ? FREE : judge(act, way);
    if (!why && !strays) {
        mind->count += !!pause;
        walk(act, way, own_pace(mind));
    } else {
        if (why) {
            report_failure(act, x, y, why);
        }
        stand(act, own_pace(mind), pause);
    }
    if (radius < 0 && tries < 0 && !pause && !order->d && act->crowd->may_roam) {
        begin_to_roam(act->crowd, pose, mind);
    }
    return false;
}

/* The byte of a field for the cell of a pose, or NULL. */
INLINE const uint8_t *code_at(const Act *act, const Order *order, const Pose *pose) {
    uint64_t x = (int64_t)pose->x - order->a;
    uint64_t y = (int64_t)pose->y - order->b;
    uint64_t place = (act->mind->place + 1) * sizeof(Order) + y * (uint32_t)order->c + x;
    bool is_on = x < (uint32_t)order->c && y < (uint32_t)order->d && place < act->crowd->plan_bytes;
    return is_on ? (const uint8_t *)act->crowd->orders + place : NULL;
}

static bool follow(const Act *act, const Order *order) {
    Pose *pose = act->pose;
    /* Whoever acts soon is likely to follow the same field. */
    __builtin_prefetch(code_at(act, order, coming_pose(act->crowd)));
    const uint8_t *found = code_at(act, order, pose);
    int code = found ? *found : 0;
    int best = code & 15;
    if (best == GOAL) {
        finish(act, ARRIVED, pose->x, pose->y, 0);
        return false;
    }
    if (!best || best > GOAL) {
        finish(act, BLOCKED, pose->x, pose->y, TERRAIN);
        return false;
    }
    if (!take_turn(act)) {
        return false;
    }
    act->crowd->counts->tries++;
    int why = judge(act, best);
    int way = why ? UNKNOWN : best;
    for (int side = LEFT; side <= DOWN && !way; side++) {
        if (code >> (3 + side) & 1 && !judge(act, side)) {
            way = side;
        }
    }
    turn_to(act, way ? way : best);
    if (way) {
        return !walk(act, way, own_pace(act->mind));
    }
    report_failure(act, pose->x + DX[best], pose->y + DY[best], why);
    stand(act, own_pace(act->mind), 0);
    return false;
}

/* `c` is the number of times over. */
static bool step(const Act *act, const Order *order) {
    Pose *pose = act->pose;
    Mind *mind = act->mind;
    if (!take_turn(act)) {
        return false;
    }
    if (order->kind == WALK) {
        turn_to(act, order->b);
    }
    int way = order->kind == WALK ? (uint32_t)order->a % 9 : pose->face % 9u;
    if (order->kind == BACKWARD) {
        way = OPPOSITE[way];
    }
    act->crowd->counts->tries++;
    int why = way ? judge(act, way) : FREE;
    if (why) {
        refuse(act, why, pose->x + DX[way], pose->y + DY[way]);
        return false;
    }
    if (++mind->count >= order->c) {
        mind->place++;
        mind->count = 0;
    }
    return !way || !walk(act, way, mind->speed);
}

static bool leap(const Act *act, const Order *order) {
    Crowd *crowd = act->crowd;
    Pose *pose = act->pose;
    bool jumps = order->kind == JUMP;
    if (jumps && !take_turn(act)) {
        return false;
    }
    int64_t x = order->a + (int64_t)(order->c ? pose->x : 0);
    int64_t dx = x - pose->x;
    int64_t y = order->b + (int64_t)(order->c ? pose->y : 0);
    int64_t dy = y - pose->y;
    int64_t length = llabs(dx) > llabs(dy) ? llabs(dx) : llabs(dy);
    int from = cell_of(crowd->map, pose->x, pose->y);
    int to = cell_of(crowd->map, x, y);
    if (to < 0 || (jumps && (from < 0 || length > INT16_MAX))) {
        finish(act, BLOCKED, x, y, BOUNDS);
        return false;
    }
    if (length && is_held(crowd, to)) {
        if (jumps) {
            refuse(act, OCCUPIED, x, y);
        } else {
            finish(act, BLOCKED, x, y, OCCUPIED);
        }
        return false;
    }
    act->mind->place++;
    if (jumps) {
        int64_t duration = act->mind->speed * (length ? length : 1);
        pose->move = UNKNOWN;
        return !set_out(act, dx, dy, duration < UINT32_MAX ? duration : UINT32_MAX, 0);
    }
    if (!length) {
        return true;
    }
    let_go(act, from);
    take_cell(act, to);
    pose->x = x;
    pose->y = y;
    enter(act, to);
    return true;
}

INLINE void carry_on(const Act *act) {
    Crowd *crowd = act->crowd;
    Pose *pose = act->pose;
    Mind *mind = act->mind;
    for (int rounds = 0, goes_on = true; goes_on;) {
        for (int way; pose->state == STEPPING && (way = land(act));) {
            if (walk(act, way, mind->speed)) {
                return;
            }
        }
        pose->state = IDLE;
        if (mind->plan < 0) {
            return;
        }
        if (crowd->resting && mind->flags & ENDLESS) {
            pose->state = WAITING;
            return;
        }
        if (mind->plan != crowd->plan) {
            read_plan(crowd, mind->plan);
        }
        if ((uint32_t)mind->place >= crowd->plan_bytes / sizeof(Order)) {
            return finish(act, ARRIVED, pose->x, pose->y, 0);
        }
        const Order *order = &crowd->orders[mind->place];
        switch (order->kind) {
        case WANDER:
            goes_on = wander(act, order);
            break;
        case FOLLOW:
            goes_on = follow(act, order);
            break;
        case WALK:
        case FORWARD:
        case BACKWARD:
            goes_on = step(act, order);
            break;
        case TELEPORT:
        case JUMP:
            goes_on = leap(act, order);
            break;
        case FACE:
            turn_to(act, order->a);
            mind->place++;
            break;
        case SPEED:
            mind->speed = order->a;
            mind->place++;
            break;
        case ANIMATE:
            pose->anim = order->a;
            mind->place++;
            break;
        case LOOP:
            if (++rounds > 2) {
                return finish(act, LOOPED, pose->x, pose->y, 0);
            }
            mind->place = order->a;
            break;
        default:
            return finish(act, ARRIVED, pose->x, pose->y, 0);
        }
    }
}

/* Members act in no order of memory, so ask early for the rows of those who do not roam: of all
   who are soon due, and of at least one more. */
INLINE void look_ahead(const Crowd *crowd) {
    Agenda *agenda = crowd->agenda;
    const Date *date = agenda->fetched > agenda->next ? agenda->fetched : agenda->next;
    const Date *end = agenda->open.at + agenda->open.size + AHEAD;
    const Date *soon = agenda->next + AHEAD;
    for (bool has_found = false; date < end && (!has_found || date < soon); date++) {
        if (!date->cell) {
            has_found = true;
            __builtin_prefetch(&crowd->poses[date->row], 1);
            /* A mind may lie across two lines of the cache. */
            __builtin_prefetch(&crowd->minds[date->row], 1);
            __builtin_prefetch(&crowd->minds[date->row].came_y, 1);
        }
    }
    agenda->fetched = date;
}

INLINE void fetch_flags(const Crowd *crowd) {
    const Pose *pose = coming_pose(crowd);
    const Map *map = crowd->map;
    int cell = cell_of(map, (int64_t)pose->x + pose->dx, (int64_t)pose->y + pose->dy);
    for (int y = -1; cell >= 0 && y <= 1; y++) {
        __builtin_prefetch(&map->flags[cell + y * map->stride]);
    }
}

static void run_crowd(Crowd *crowd, int64_t until) {
    Agenda *agenda = crowd->agenda;
    for (const Date *date; (date = agenda_first(agenda, until));) {
        if (date->cell && crowd->may_roam && !agenda->late.size && roam(crowd, until)) {
            continue;
        }
        look_ahead(crowd);
        if (crowd->reads_flags) {
            fetch_flags(crowd);
        }
        int row = date->row;
        Act act = {crowd, &crowd->poses[row], &crowd->minds[row], row, date->due};
        if (date->cell) {
            write_mind(date, act.pose, act.mind);
        }
        bool is_due = act.pose->state == STEPPING || act.pose->state == PAUSING;
        is_due &= act.mind->order == date->order;
        agenda_drop(agenda, date);
        if (is_due) {
            crowd->counts->changes++;
            carry_on(&act);
        }
    }
}

static void prepare(Crowd *crowd) {
    /* Each empty place claims to know the number 0, but only the first is asked for it. */
    look_up_faces(crowd, 0, crowd->known);
    crowd->may_roam = !crowd->by_turns && !crowd->resting && !crowd->hears;
    prepare_to_roam(crowd);
}

/* Of crowds that collide, the one that is due first goes on until another is. At one time the
   earlier in the list acts first. */
void run_crowds(Crowd *crowds, int count, int64_t until) {
    for (int i = 0; i < count; i++) {
        prepare(&crowds[i]);
        if (!crowds[i].rivals.crowd_count) {
            run_crowd(&crowds[i], until);
        }
    }
    while (true) {
        Crowd *first = NULL;
        int64_t first_due = 0;
        int64_t limit = until;
        for (int i = 0; i < count; i++) {
            const Date *date = agenda_peek(crowds[i].agenda, until);
            if (!date) {
                continue;
            }
            if (!first || date->due < first_due) {
                limit = first ? first_due - 1 : until;
                first = &crowds[i];
                first_due = date->due;
            } else if (date->due < limit) {
                limit = date->due;
            }
        }
        if (!first) {
            return;
        }
        run_crowd(first, limit);
    }
}
