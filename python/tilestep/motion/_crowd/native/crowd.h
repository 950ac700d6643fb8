/* A crowd's members and their agenda. The layouts and numbers are those of ../arrays.py. */
#pragma once

#include "agenda.h"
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
    union {
        struct {
            int16_t dx, dy;
            uint8_t face, anim, state, move;
        };
        uint64_t doing;
    };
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
    int64_t order, tries, steps, changes;
} Counts;

/* What a try of one who roams does to its pose: see roam.c. */
enum { OUTCOMES = 8 };
typedef struct {
    uint64_t kept[OUTCOMES], set[OUTCOMES]; /* the bits of `doing` */
    int32_t offset[OUTCOMES];               /* of its cell */
} Outcomes;

enum { KNOWN_BITS = 8 };

typedef struct Crowd {
    Agenda *agenda;
    const Map *map;
    Pose *poses;
    Mind *minds;
    Counts *counts;
    uint64_t *bits; /* the cells that its members hold */
    int32_t *rows;  /* the row of each one's holder, stale where the bit is clear; or NULL */
    const uint16_t *marks; /* ice in the lowest bit, and above it the cell's set of triggers */
    const Faces *faces;
    int face_count, diagonals, waits, by_turns, resting, turn;
    int hears; /* whether a hook listens for failed tries */
    int64_t turn_time, tick;
    Rivals rivals;
    /* The list of plans, and the one last read from it. */
    void *plans;
    int plan;
    const Order *orders;
    size_t plan_bytes;
    bool may_roam;
    bool reads_flags; /* whether a verdict of this run has needed those of the map */
    Outcomes outcomes;
    Faces known[1 << KNOWN_BITS]; /* by the hash of a number */
} Crowd;

/* crowd.c */
__attribute__((cold)) void look_up_faces(const Crowd *crowd, uint32_t num, Faces *found);
void run_crowds(Crowd *crowds, int count, int64_t until);

/* roam.c */
void prepare_to_roam(Crowd *crowd);
/* For one who has just tried a straight step at its own speed, and so has the newest date. */
void begin_to_roam(const Crowd *crowd, Pose *pose, Mind *mind);
/* Go through the open slot while those who are due roam. Tells whether any did. */
bool roam(Crowd *crowd, int64_t until);
/* Tells whether the member can roam on. */
bool write_mind(const Date *date, Pose *pose, Mind *mind);
void write_minds(Agenda *agenda, Pose *poses, Mind *minds);
/* Have some rows, of `size` whose minds are current, roam no more. False if memory is lacking. */
bool recall(Agenda *agenda, const Mind *minds, size_t size, const int64_t *rows, size_t count);

/* crowd_module.c */
void read_plan(Crowd *crowd, int plan);
