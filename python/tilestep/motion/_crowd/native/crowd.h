/* A crowd's members and their agenda. The layouts and numbers are those of ../arrays.py. */
#pragma once

#include "held_bits.h"

enum { IDLE, STEPPING, PAUSING, WAITING, GONE };
enum { END, LOOP, WALK, FORWARD, BACKWARD, FACE, SPEED, ANIMATE, TELEPORT, JUMP, WANDER, FOLLOW };
enum { ARRIVED, BLOCKED, ENTERED, LOOPED };

/* A member's flags: about its step, and about its plan. */
enum { SWEEPS = 1, WALKS = 2, ENDLESS = 4 };
/* A field's cell has its direction or this, and above it a bit for each side that is nearer. */
enum { GOAL = 9 };

typedef struct {
    int32_t x, y;
    int64_t start;
    uint32_t duration, num;
    int16_t dx, dy;
    uint8_t face, anim, state, move;
} Pose;

typedef struct {
    int64_t due;
    uint32_t order, speed, luck;
    int32_t id, plan, place, count, home_x, home_y, turn;
    uint16_t skip, flags;
    int16_t came_x, came_y; /* its latest step that landed, unless it stood after that */
} Mind;

typedef struct {
    int32_t kind, a, b, c, d;
} Order;
typedef struct {
    uint32_t num, turned[9];
} Faces;
typedef struct {
    int64_t time;
    int32_t id, x, y, kind, detail, kept;
} Event;
typedef struct {
    int64_t order, tries, steps, changes;
} Counts;

/* A date is void once its member has another `order`, so none is ever searched for. */
typedef struct {
    int64_t due;
    uint32_t order;
    int32_t row;
} Date;
typedef struct {
    Date *at;
    uint32_t size, room;
} Dates;

/* A wheel of slots of about a millisecond, each sorted when it is opened: the cost of a date
   does not grow with the crowd. Those made for a slot that is open already go in a heap. */
enum { SLOT_BITS = 10, SLOTS = 1024 };
typedef struct {
    Dates slots[SLOTS], open, late;
    Dates spare; /* the memory of a slot that is over, for the next one that needs some */
    uint32_t next;
    int64_t opened, waiting;
    Event *events;
    size_t event_count, event_room;
    bool out_of_memory;
} Agenda;

enum { HINT_BITS = 8 };

typedef struct Crowd {
    Agenda *agenda;
    const Map *map;
    Pose *poses;
    Mind *minds;
    Counts *counts;
    uint64_t *bits; /* the cells that its members hold */
    int32_t *cells; /* the row of each one's holder; stale where the bit is clear */
    const uint16_t *marks; /* ice in the lowest bit, and above it the cell's set of triggers */
    const Faces *faces;
    int *face_hints; /* by the hash of a number: where in `faces` it was last found */
    int face_count, diagonals, waits, by_turns, resting, turn, heard;
    int64_t turn_time, tick;
    Rivals rivals;
    /* The list of plans, and the one last read from it. */
    void *plans;
    int plan;
    const Order *orders;
    size_t plan_bytes;
} Crowd;

/* agenda.c */
void agenda_free(Agenda *agenda);
void agenda_insert(Agenda *agenda, Date date);
const Date *agenda_peek(Agenda *agenda, int64_t until);
void agenda_drop(Agenda *agenda, const Date *first);
void agenda_report(Agenda *agenda, Event event);

/* Nearly every date goes at the end of a later slot that has room, which takes no call. */
INLINE void agenda_add(Agenda *agenda, Date date) {
    int64_t number = date.due >> SLOT_BITS;
    Dates *slot = &agenda->slots[(uint64_t)number % SLOTS];
    if (number <= agenda->opened || slot->size == slot->room) {
        return agenda_insert(agenda, date);
    }
    slot->at[slot->size++] = date;
    agenda->waiting++;
}

/* Takes the first date off the agenda, unless that is after `until`. */
INLINE bool agenda_take(Agenda *agenda, int64_t until, Date *date) {
    if (agenda->next < agenda->open.size && !agenda->late.size) {
        *date = agenda->open.at[agenda->next];
        agenda->next += date->due <= until;
        return date->due <= until;
    }
    const Date *first = agenda_peek(agenda, until);
    if (first) {
        *date = *first;
        agenda_drop(agenda, first);
    }
    return first;
}

/* The row that is likely to act after so many others, or -1. */
INLINE int agenda_guess(const Agenda *agenda, uint32_t others) {
    uint32_t place = agenda->next + others;
    if (place < agenda->open.size) {
        return agenda->open.at[place].row;
    }
    const Dates *following = &agenda->slots[(uint64_t)(agenda->opened + 1) % SLOTS];
    place -= agenda->open.size;
    return place < following->size ? following->at[place].row : -1;
}

/* crowd.c */
void run_crowds(Crowd *crowds, int count, int64_t until);

/* roam.c */
void roam(Crowd *crowd, const Mind *example, int64_t until);

/* crowd_module.c */
void read_plan(Crowd *crowd, int plan);
