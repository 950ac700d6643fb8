/* Who acts next: by time, and at one time in the order of asking, as the world's timers do. */
#include "crowd.h"

/* A larger slot's memory is not used again, or one burst of dates could bloat every slot. */
enum { LARGEST_SPARE = 1024 };

void agenda_free(Agenda *agenda) {
    for (int slot = 0; slot < SLOTS; slot++) {
        free(agenda->slots[slot].at);
    }
    free(agenda->open.at);
    free(agenda->late.at);
    free(agenda->spare.at);
    free(agenda->events);
    free(agenda);
}

static bool reserve(Agenda *agenda, Dates *dates, uint32_t room) {
    if (room <= dates->room) {
        return true;
    }
    room += room / 4 + 16;
    Date *at = realloc(dates->at, room * sizeof(Date));
    if (!at) {
        agenda->out_of_memory = true;
        return false;
    }
    dates->at = at;
    dates->room = room;
    return true;
}

static bool is_before(const Date *one, const Date *other) {
    if (one->due != other->due) {
        return one->due < other->due;
    }
    return (int32_t)(one->order - other->order) < 0;
}

void agenda_insert(Agenda *agenda, Date date) {
    int64_t slot = date.due >> SLOT_BITS;
    bool is_late = slot <= agenda->opened;
    Dates *dates = is_late ? &agenda->late : &agenda->slots[slot % SLOTS];
    if (!dates->room) {
        *dates = agenda->spare;
        agenda->spare = (Dates){0};
    }
    if (dates->size == dates->room && !reserve(agenda, dates, dates->size + 1)) {
        return;
    }
    uint32_t place = dates->size++;
    if (is_late) {
        for (; place && is_before(&date, &dates->at[(place - 1) / 2]); place = (place - 1) / 2) {
            dates->at[place] = dates->at[(place - 1) / 2];
        }
    } else {
        agenda->waiting++;
    }
    dates->at[place] = date;
}

/* One pass of a stable sort, by five bits of the time. */
static void spread(const Date *from, Date *to, uint32_t size, int shift) {
    uint32_t starts[33] = {0};
    for (uint32_t i = 0; i < size; i++) {
        starts[(from[i].due >> shift & 31) + 1]++;
    }
    for (int digit = 1; digit < 32; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (uint32_t i = 0; i < size; i++) {
        to[starts[from[i].due >> shift & 31]++] = from[i];
    }
}

static void retire(Agenda *agenda, Dates dates) {
    if (agenda->spare.room || dates.room > LARGEST_SPARE) {
        free(dates.at);
    } else {
        agenda->spare = (Dates){dates.at, 0, dates.room};
    }
}

static void open_next(Agenda *agenda) {
    int64_t number = ++agenda->opened;
    Dates *slot = &agenda->slots[number % SLOTS];
    Dates all = *slot;
    if (!all.size) {
        return;
    }
    *slot = (Dates){0};
    agenda->waiting -= all.size;
    uint32_t size = 0;
    int64_t latest = 0;
    bool is_sorted = true; /* as it is when all are equally fast */
    for (uint32_t i = 0; i < all.size; i++) {
        Date date = all.at[i];
        if (date.due >> SLOT_BITS == number) {
            is_sorted &= date.due >= latest;
            latest = date.due;
            all.at[size++] = date;
        } else {
            agenda_add(agenda, date); /* for a later round of the wheel */
        }
    }
    if (!is_sorted && reserve(agenda, &agenda->open, size)) {
        spread(all.at, agenda->open.at, size, 0);
        spread(agenda->open.at, all.at, size, 5);
    }
    retire(agenda, agenda->open);
    agenda->open = (Dates){all.at, size, all.room};
    agenda->next = 0;
}

const Date *agenda_peek(Agenda *agenda, int64_t until) {
    while (agenda->next == agenda->open.size && !agenda->late.size) {
        if (agenda->opened >= until >> SLOT_BITS) {
            return NULL;
        }
        if (agenda->waiting) {
            open_next(agenda);
        } else {
            agenda->opened = until >> SLOT_BITS;
        }
    }
    const Date *first = agenda->next < agenda->open.size ? &agenda->open.at[agenda->next] : NULL;
    if (agenda->late.size && (!first || agenda->late.at->due < first->due)) {
        first = agenda->late.at;
    }
    return first->due <= until ? first : NULL;
}

void agenda_drop(Agenda *agenda, const Date *first) {
    Dates *heap = &agenda->late;
    if (first != heap->at) {
        agenda->next++;
        return;
    }
    Date last = heap->at[--heap->size];
    uint32_t place = 0;
    for (uint32_t child; (child = 2 * place + 1) < heap->size; place = child) {
        child += child + 1 < heap->size && is_before(&heap->at[child + 1], &heap->at[child]);
        if (!is_before(&heap->at[child], &last)) {
            break;
        }
        heap->at[place] = heap->at[child];
    }
    heap->at[place] = last;
    if (!heap->size) {
        retire(agenda, *heap);
        *heap = (Dates){0};
    }
}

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
