/* What the stand-in's scheduler and a kernel compiled for the host know of each other. This is
 * read as C and as C++, with no standard header. */
#ifndef STAND_IN_MACHINE_H
#define STAND_IN_MACHINE_H

typedef enum {
    MEET_BARRIER, /* of the block; yields how many threads gave a value other than zero */
    MEET_SYNC,
    MEET_SHUFFLE,
    MEET_BALLOT,
    MEET_MATCH,
    MEET_ADD,
    MEET_MIN,
    MEET_MAX,
    MEET_AND,
    MEET_OR,
    MEET_XOR
} meeting;

typedef struct {
    unsigned x, y, z;
} coordinates;

typedef struct {
    coordinates thread, block, block_size, grid_size;
    unsigned char *shared;
    /* Suspends this thread until the lanes of the mask have come to the same kind of meeting. */
    long long (*meet)(meeting kind, unsigned mask, long long value, int source_lane);
} machine_state;

/* Exported as NAME_entry for each kernel. */
typedef struct {
    const char *name;
    void (*run)(machine_state *machine, const void *const *arguments);
    int thread_limit;
    int parameter_count;
    const __SIZE_TYPE__ *parameter_sizes;
    char *static_shared, *static_shared_end; /* of the whole module */
} kernel_entry;

#endif
