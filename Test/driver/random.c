/* Three seeded streams of SplitMix64 (Steele, Lea and Flood, OOPSLA 2014). */
#include "driver/driver.h"

enum { SEEDS_PER_THEME = 8 };

static uint64_t picking, drawing, tossing;

static uint64_t next(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15u;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9u;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebu;
    return z ^ (z >> 31);
}

void seed_random(const char *operation, int64_t seed)
{
    uint64_t state = 0;
    for (const char *letter = operation; *letter; letter++)
        state = next(&state) + *letter;
    picking = next(&state) + seed / SEEDS_PER_THEME;
    drawing = next(&state) + seed;
    tossing = next(&state) + seed;
}

int64_t pick(int64_t bound)
{
    return (int64_t)(next(&picking) % bound);
}

int64_t draw(int64_t bound)
{
    return (int64_t)(next(&drawing) % bound);
}

int64_t toss(int64_t bound)
{
    return (int64_t)(next(&tossing) % bound);
}

int64_t draw_between(int64_t least, int64_t most)
{
    return least + draw(most - least + 1);
}

void shuffle(int64_t *items, int64_t count)
{
    for (int64_t k = count - 1; k > 0; k--) {
        const int64_t other = draw(k + 1), item = items[k];
        items[k] = items[other];
        items[other] = item;
    }
}
