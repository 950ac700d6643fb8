/* The commonest work of a crowd, a run of members who just wander, in one short loop. It does what
   `land`, `wander` and `set_out` of crowd.c would, and a test holds the two equal. */
#include "act.h"

/* `yes` where the bits of `mask` are set, else `no`. */
INLINE int64_t either(int64_t mask, int64_t yes, int64_t no) {
    return no ^ ((yes ^ no) & mask);
}

/* Land on `cell` and try the next step. The processor cannot foresee whether the last try has
   succeeded or this one will, so those are masks of all bits or none, and not branches. */
INLINE void land_and_try(const Act *act, int from, int cell) {
    Crowd *crowd = act->crowd;
    Pose *pose = act->pose;
    Mind *mind = act->mind;
    int lands = -(pose->state == STEPPING);
    clear_bit(crowd->bits, from, from != cell);
    pose->x += pose->dx;
    pose->y += pose->dy;

    int way = roll_way(mind, false);
    Walker walker = {1, 1, STRAIGHT_ONLY};
    int why = judge_step(crowd->map, &walker, (Holders){is_held, crowd}, cell, way);
    int goes = (why - 1) >> 31;
    int has_stood = goes & -(pose->start + pose->duration != act->now);
    take_cell(act, cell + (goes & crowd->map->offsets[way]));
    crowd->counts->steps -= goes;
    mind->came_x = either(lands, pose->dx, mind->came_x) & ~has_stood;
    mind->came_y = either(lands, pose->dy, mind->came_y) & ~has_stood;
    mind->flags = (mind->flags & (~lands | ENDLESS)) | (goes & WALKS);
    pose->dx = goes & DX[way];
    pose->dy = goes & DY[way];
    pose->start = either(goes, act->now, pose->start);
    pose->duration = either(goes, mind->speed, pose->duration);
    pose->move = either(goes, way, pose->move);
    turn_to(act, way);
    act_in(act, either(goes, STEPPING, PAUSING), mind->speed);
}

/* Whether a date is that of one who has begun to wander, and whose next date will be in a later
   slot, so that the open one stays in order. */
INLINE bool is_plain(const Date *date, const Pose *pose, const Mind *mind) {
    return mind->order == date->order && (pose->state == STEPPING || pose->state == PAUSING) &&
           mind->count == 2 && !(mind->flags & SWEEPS) && mind->speed >= 1 << SLOT_BITS;
}

/* Go through the open slot while those who are due have the order of `example`, which `roams`. */
void roam(Crowd *shared, const Mind *example, int64_t until) {
    Agenda *agenda = shared->agenda;
    if (agenda->late.size) {
        return;
    }
    /* With copies, the compiler need not read everything again after each write of a byte. */
    Crowd crowd = *shared;
    Map map = *shared->map;
    Counts counts = *shared->counts;
    crowd.map = &map;
    crowd.counts = &counts;
    int plan = example->plan;
    int place = example->place;
    uint32_t first = agenda->next;
    for (; agenda->next < agenda->open.size; agenda->next++) {
        const Date *date = &agenda->open.at[agenda->next];
        Pose *pose = &crowd.poses[date->row];
        Mind *mind = &crowd.minds[date->row];
        if (date->due > until || mind->plan != plan || mind->place != place ||
            !is_plain(date, pose, mind)) {
            break;
        }
        int from = cell_of(&map, pose->x, pose->y);
        int cell = cell_of(&map, (int64_t)pose->x + pose->dx, (int64_t)pose->y + pose->dy);
        if ((from | cell) < 0 || (crowd.marks && crowd.marks[cell])) {
            break;
        }
        look_ahead(&crowd, true);
        land_and_try(&(Act){&crowd, pose, mind, date->row, date->due}, from, cell);
    }
    counts.tries += agenda->next - first;
    counts.changes += agenda->next - first;
    *shared->counts = counts;
}
