/* The open nodes of a fast search. On a grid they have few totals among them, so those of one
   total lie on a pile, and the heap orders only the piles. The last on a pile goes first, which
   crosses open ground directly. */
#pragma once

#include "frontier.h"

enum { PILES = 256 };

struct Pile {
    uint64_t total; /* as in an `Entry` */
    int *cells;
    uint32_t size, room;
};
/* The total of a pile that is not in the heap. */
#define NO_TOTAL UINT64_MAX

typedef struct {
    Map *map;
    Node *nodes;
    uint32_t stamp;
    Pile *piles, *top;
    double scale;
} Piles;

/* Begin with one open cell, after `begin_search`. False if memory is out; else they must be ended
   before the next search. Totals that are `spacing` apart get neighbouring piles. */
bool begin_piles(Piles *piles, Map *map, int start, double spacing);
void end_piles(const Piles *piles);
void free_piles(Map *map);
/* For a pile that is full, or is not that of `total`. */
void pile_slowly(Map *map, Pile *pile, uint64_t total, int cell);
/* The pile after one that is used up. It is empty if no cell is open. */
Pile *next_pile(Map *map, Pile *used);

INLINE uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* Note a way that `improves`. `left` is the least that remains. */
INLINE void pile_node(const Piles *piles, int cell, int parent, double cost, double left) {
    piles->nodes[cell] = (Node){cost, piles->stamp, parent};
    /* Sums of costs such as 0.1 differ in their last bits by the order of adding. */
    uint64_t total = (bits_of(cost + left) + 0x80) & ~(uint64_t)0xFF;
    /* Adding 2 to the 52 leaves the whole part of a double in its low bits. */
    Pile *pile = &piles->piles[bits_of((cost + left) * piles->scale + 0x1p52) % PILES];
    if (pile->total == total && pile->size < pile->room) {
        pile->cells[pile->size++] = cell;
    } else {
        pile_slowly(piles->map, pile, total, cell);
    }
}

/* Close up to `most` open cells that are as good as the best, and return how many. */
INLINE int close_best(Piles *piles, int *cells, uint32_t most) {
    int count = 0;
    while (!count) {
        if (!piles->top->size && !(piles->top = next_pile(piles->map, piles->top))->size) {
            break;
        }
        Pile *top = piles->top;
        uint32_t kept = top->size > most ? top->size - most : 0;
        for (uint32_t place = top->size; place > kept; place--) {
            /* A cell that was found again by a better way is closed already, and is not counted. */
            Node *node = &piles->nodes[cells[count] = top->cells[place - 1]];
            count += node->stamp == piles->stamp;
            node->stamp = piles->stamp + 1;
        }
        top->size = kept;
    }
    return count;
}
