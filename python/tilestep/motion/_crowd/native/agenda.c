/* The wheel of dates, its open slot and its heap. */
#include "agenda.h"

#include <string.h>

#define NEVER INT64_MAX

enum { DIGIT_BITS = SLOT_BITS / 2, DIGITS = 1 << DIGIT_BITS };
/* The room for dates that an array keeps, however few it needs. */
enum { MODEST_ROOM = 1024 };

static void free_pages(Page *page) {
    for (Page *next; page; page = next) {
        next = page->next;
        free(page);
    }
}

void agenda_free(Agenda *agenda) {
    for (int slot = 0; slot < SLOTS; slot++) {
        free_pages(agenda->slots[slot].first);
    }
    free_pages(agenda->spare);
    free(agenda->open.at);
    free(agenda->sorting.at);
    free(agenda->late.at);
    free(agenda->events);
    free(agenda);
}

/* Room that is far too much is given back, since a burst of dates may be as large as the crowd. */
static bool fit(Agenda *agenda, Dates *dates, size_t size) {
    if (size <= dates->room && (dates->room <= MODEST_ROOM || dates->room <= 4 * size)) {
        return true;
    }
    size_t room = size + size / 4 + 16;
    Date *at = realloc(dates->at, room * sizeof(Date));
    if (!at) {
        agenda->out_of_memory = true;
        return false;
    }
    dates->at = at;
    dates->room = room;
    return true;
}

/* Put the dates that are never due after the open slot, and begin at its first. */
static void rewind_open(Agenda *agenda) {
    unsigned slot = (uint64_t)(agenda->opened + 1) % SLOTS;
    const Page *page = agenda->slots[slot].first;
    size_t known = !page ? 0 : page->next ? PAGE_DATES : agenda->ends[slot] - page->dates;
    Date *after = agenda->open.at + agenda->open.size;
    for (size_t i = 0; i <= AHEAD; i++) {
        after[i] = i < known ? page->dates[i] : (Date){0};
        after[i].due = NEVER;
    }
    agenda->fetched = agenda->next = agenda->open.at;
}

Agenda *agenda_new(int64_t now) {
    Agenda *agenda = calloc(1, sizeof *agenda);
    if (!agenda || !fit(agenda, &agenda->open, AHEAD + 1)) {
        free(agenda);
        return NULL;
    }
    agenda->opened = (now >> SLOT_BITS) - 1;
    rewind_open(agenda);
    return agenda;
}

bool agenda_turn_page(Agenda *agenda, unsigned number) {
    Page *page = agenda->spare;
    if (page) {
        agenda->spare = page->next;
    } else if (!(page = malloc(sizeof *page))) {
        agenda->out_of_memory = true;
        return false;
    }
    Slot *slot = &agenda->slots[number];
    if (slot->first) {
        slot->last->next = page;
    } else {
        slot->first = slot->unseen = page;
    }
    page->next = NULL;
    slot->last = page;
    slot->pages++;
    agenda->pages++;
    agenda->ends[number] = page->dates;
    agenda->limits[number] = page->dates + PAGE_DATES;
    return true;
}

static Date *end_of(const Agenda *agenda, unsigned slot, Page *page) {
    return page->next ? page->dates + PAGE_DATES : agenda->ends[slot];
}

/* The heap */

static bool is_before(const Date *one, const Date *other) {
    if (one->due != other->due) {
        return one->due < other->due;
    }
    return (int32_t)(one->order - other->order) < 0;
}

void agenda_add_late(Agenda *agenda, int64_t due, uint32_t order, uint32_t row) {
    Dates *heap = &agenda->late;
    if (!fit(agenda, heap, heap->size + 1)) {
        return;
    }
    Date date = {.due = due, .order = order, .row = row};
    size_t place = heap->size++;
    for (; place && is_before(&date, &heap->at[(place - 1) / 2]); place = (place - 1) / 2) {
        heap->at[place] = heap->at[(place - 1) / 2];
    }
    heap->at[place] = date;
}

void agenda_drop_late(Agenda *agenda) {
    Dates *heap = &agenda->late;
    Date last = heap->at[--heap->size];
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < heap->size; place = child) {
        child += child + 1 < heap->size && is_before(&heap->at[child + 1], &heap->at[child]);
        if (!is_before(&heap->at[child], &last)) {
            break;
        }
        heap->at[place] = heap->at[child];
    }
    heap->at[place] = last;
    if (!heap->size) {
        fit(agenda, heap, 0);
    }
}

/* Opening a slot */

/* Move a slot's dates to the open one, and its pages to the spare ones. */
static bool gather(Agenda *agenda, unsigned number) {
    Slot *slot = &agenda->slots[number];
    Dates *open = &agenda->open;
    if (!fit(agenda, open, slot->pages * PAGE_DATES + AHEAD + 1)) {
        return false;
    }
    open->size = 0;
    for (Page *page = slot->first; page; page = page->next) {
        size_t size = end_of(agenda, number, page) - page->dates;
        memcpy(open->at + open->size, page->dates, size * sizeof(Date));
        open->size += size;
    }
    slot->last->next = agenda->spare;
    agenda->spare = slot->first;
    agenda->pages -= slot->pages;
    agenda->ends[number] = agenda->limits[number] = NULL;
    *slot = (Slot){0};
    return true;
}

/* Whether the open slot is in order and all of this round, as it is when all are equally fast. */
static bool is_sorted(const Agenda *agenda) {
    const Date *end = agenda->open.at + agenda->open.size;
    int64_t latest = 0;
#pragma GCC unroll 4
    for (const Date *date = agenda->open.at; date < end; date++) {
        if (date->due < latest) {
            return false;
        }
        latest = date->due;
    }
    return latest >> SLOT_BITS <= agenda->opened;
}

/* Give back to the wheel those that are for a later round of it. */
static void postpone(Agenda *agenda) {
    Dates *open = &agenda->open;
    size_t kept = 0;
    for (size_t i = 0; i < open->size; i++) {
        Date date = open->at[i];
        if (date.due >> SLOT_BITS == agenda->opened) {
            open->at[kept++] = date;
        } else if (agenda_make_room(agenda, slot_of(date.due))) {
            *agenda->ends[slot_of(date.due)]++ = date;
        }
    }
    open->size = kept;
}

/* One pass of a stable sort, by one digit of the time. */
INLINE void spread(const Date *from, Date *to, size_t size, const uint32_t *counts, int shift) {
    Date *places[DIGITS];
    for (int digit = 0; digit < DIGITS; digit++) {
        places[digit] = to;
        to += counts[digit];
    }
#pragma GCC unroll 4
    for (const Date *date = from; date < from + size; date++) {
        *places[date->due >> shift & (DIGITS - 1)]++ = *date;
    }
}

/* For so few, counting the digits would take longer. */
static void sort_by_insertion(Date *dates, size_t size) {
    for (size_t i = 1; i < size; i++) {
        Date date = dates[i];
        size_t place = i;
        for (; place && date.due < dates[place - 1].due; place--) {
            dates[place] = dates[place - 1];
        }
        dates[place] = date;
    }
}

static void sort(Agenda *agenda) {
    Date *dates = agenda->open.at;
    size_t size = agenda->open.size;
    int64_t beginning = agenda->opened << SLOT_BITS;
    uint32_t low[DIGITS] = {0};
    uint32_t high[DIGITS] = {0};
    uint64_t any = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < size; i++) {
        uint64_t time = dates[i].due - beginning;
        any |= time;
        low[time % DIGITS]++;
        high[time / DIGITS % DIGITS]++;
    }
    if (any >> SLOT_BITS) {
        postpone(agenda);
        sort(agenda);
    } else if (size <= 8) {
        sort_by_insertion(dates, size);
    } else if (fit(agenda, &agenda->sorting, size)) {
        spread(dates, agenda->sorting.at, size, low, 0);
        spread(agenda->sorting.at, dates, size, high, DIGIT_BITS);
    }
}

static void open_next(Agenda *agenda) {
    unsigned slot = (uint64_t)++agenda->opened % SLOTS;
    if (agenda->slots[slot].first && gather(agenda, slot)) {
        if (!is_sorted(agenda)) {
            sort(agenda);
        }
        rewind_open(agenda);
    }
}

const Date *agenda_peek(Agenda *agenda, int64_t until) {
    while (agenda->next->due == NEVER && !agenda->late.size) {
        if (agenda->opened >= until >> SLOT_BITS) {
            return NULL;
        }
        if (agenda->pages) {
            open_next(agenda);
        } else {
            agenda->opened = until >> SLOT_BITS;
        }
    }
    bool is_late = agenda->late.size && agenda->late.at->due < agenda->next->due;
    const Date *first = is_late ? agenda->late.at : agenda->next;
    return first->due <= until ? first : NULL;
}

/* Visits */

static void visit_pages(Agenda *agenda, unsigned slot, Page *page, Visitor *visit, void *context) {
    for (; page; page = page->next) {
        visit(page->dates, end_of(agenda, slot, page), context);
    }
}

void agenda_visit_new(Agenda *agenda, Visitor *visit, void *context) {
    visit(agenda->next, agenda->open.at + agenda->open.size, context);
    for (unsigned number = 0; number < SLOTS; number++) {
        Slot *slot = &agenda->slots[number];
        visit_pages(agenda, number, slot->unseen, visit, context);
        slot->unseen = slot->last;
    }
}

void agenda_visit(Agenda *agenda, const bool is_wanted[SLOTS], Visitor *visit, void *context) {
    visit(agenda->next, agenda->open.at + agenda->open.size, context);
    for (unsigned slot = 0; slot < SLOTS; slot++) {
        if (is_wanted[slot]) {
            visit_pages(agenda, slot, agenda->slots[slot].first, visit, context);
        }
    }
}

/* Events */

void agenda_report(Agenda *agenda, Event event) {
    if (agenda->event_count == agenda->event_room) {
        size_t room = 2 * agenda->event_room + 64;
        Event *events = realloc(agenda->events, room * sizeof(Event));
        if (!events) {
            agenda->out_of_memory = true;
            return;
        }
        agenda->events = events;
        agenda->event_room = room;
    }
    agenda->events[agenda->event_count++] = event;
}
