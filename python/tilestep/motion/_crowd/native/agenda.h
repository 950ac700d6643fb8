/* Who acts next: by time, and at one time in the order of asking, as the world's timers do. */
#pragma once

#include "map.h"

typedef struct {
    int64_t time;
    int32_t id, x, y, kind, detail, kept;
} Event;

/* A date is void once its member has another `order`, so none is searched for to cancel it. */
typedef struct {
    int64_t due;
    uint32_t order;
    /* All but `row` are for one who roams, and `cell` is zero for any other: see roam.c. */
    uint32_t was : 8, row : 24;
    uint32_t cell, luck;
} Date;

/* A wheel of slots of about 4 ms, each sorted when it is opened: the cost of a date does not grow
   with the crowd. Those made for a slot that is open already go in a heap. */
enum { SLOT_BITS = 12, SLOTS = 256 };

/* A slot is a list of pages. So it takes no more memory than it needs, and what it takes is that of
   the slot opened last, which is still in the processor's cache. */
enum { PAGE_DATES = 64 };
typedef struct Page {
    struct Page *next;
    Date dates[PAGE_DATES];
} Page;
typedef struct {
    Page *first, *last;
    Page *unseen; /* the first that may have a date that `agenda_visit_new` has not seen */
    size_t pages;
} Slot;

typedef struct {
    Date *at;
    size_t size, room;
} Dates;

/* After the open slot come more than so many dates that are never due, with the members of the
   next slot. A loop over it needs no test for its end, and may look this far ahead. */
enum { AHEAD = 16 };

typedef struct {
    Date *ends[SLOTS], *limits[SLOTS]; /* of the dates, and of the room, in a slot's last page */
    Slot slots[SLOTS];
    Page *spare;
    size_t pages; /* in all slots */
    Dates open, sorting, late;
    Date *next;          /* in `open` */
    const Date *fetched; /* in `open`: how far its reader has looked ahead */
    int64_t opened;      /* the number of that slot */
    Event *events;
    size_t event_count, event_room;
    bool has_roamed, out_of_memory;
} Agenda;

Agenda *agenda_new(int64_t now);
void agenda_free(Agenda *agenda);
bool agenda_turn_page(Agenda *agenda, unsigned slot);
void agenda_add_late(Agenda *agenda, int64_t due, uint32_t order, uint32_t row);
/* The first date, unless that is after `until`. It stays there until it is dropped. */
const Date *agenda_peek(Agenda *agenda, int64_t until);
void agenda_drop_late(Agenda *agenda);
void agenda_report(Agenda *agenda, Event event);

/* Each of these shows runs of dates: all of the open slot, and of the wheel those that were added
   since its last call and a few more, or those of some slots. */
typedef void Visitor(Date *first, Date *end, void *context);
void agenda_visit_new(Agenda *agenda, Visitor *visit, void *context);
void agenda_visit(Agenda *agenda, const bool is_wanted[SLOTS], Visitor *visit, void *context);

INLINE unsigned slot_of(int64_t due) {
    return (uint64_t)due >> SLOT_BITS & (SLOTS - 1);
}

/* See that the last page of a slot has room for a date, unless memory is lacking. */
INLINE bool agenda_make_room(Agenda *agenda, unsigned slot) {
    return agenda->ends[slot] != agenda->limits[slot] || agenda_turn_page(agenda, slot);
}

INLINE void agenda_add(Agenda *agenda, int64_t due, uint32_t order, uint32_t row) {
    if (due >> SLOT_BITS <= agenda->opened) {
        agenda_add_late(agenda, due, order, row);
    } else if (agenda_make_room(agenda, slot_of(due))) {
        *agenda->ends[slot_of(due)]++ = (Date){.due = due, .order = order, .row = row};
    }
}

/* As `agenda_peek`, which nearly always takes no call. */
INLINE const Date *agenda_first(Agenda *agenda, int64_t until) {
    bool is_next = agenda->next->due <= until && !agenda->late.size;
    return is_next ? agenda->next : agenda_peek(agenda, until);
}

INLINE void agenda_drop(Agenda *agenda, const Date *first) {
    if (first == agenda->next) {
        agenda->next++;
    } else {
        agenda_drop_late(agenda);
    }
}
