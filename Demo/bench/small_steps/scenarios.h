/* Small steps on a large object: every operation, with each operand in turn large and the others
 * tiny. It uses only GraphBLAS, so that a test can count their cost and a benchmark can time it. */
#ifndef DEMO_BENCH_SCENARIOS_H
#define DEMO_BENCH_SCENARIOS_H

#include <GraphBLAS.h>

enum { OUTPUT, MASK, FIRST, SECOND, ROLES };

typedef struct {
    int operation;
    int large;  /* its role */
    int format; /* of the large object, as for GxB_SPARSITY_CONTROL */
    bool by_column;
    bool masked, structural, complemented, replace, accumulates;
    bool edits; /* each step also adds an entry to the large object, removes one, and counts C */
} scenario;

/* Moves on from a zeroed scenario, through all whose steps touch little. False after the last. */
bool next_scenario(scenario *s);
/* As one word. It lasts until the next call. */
const char *name_of(const scenario *s);

/* Scenarios with the same number, which is below OBJECT_COUNT, can share a large object. */
enum { OBJECT_COUNT = 12 };
int object_number(const scenario *s);
GrB_Info make_large_object(GrB_Matrix *A, const scenario *s, GrB_Index entries);

typedef struct {
    scenario s;
    GrB_Index n;
    GrB_Matrix objects[ROLES];
    GrB_Scalar one, nothing;
    GrB_Descriptor descriptor;
    GrB_Index steps;
    int64_t checksum; /* of what the steps have read */
} trial;

/* On a copy of the large object. */
GrB_Info begin_trial(trial *t, const scenario *s, GrB_Matrix large);
GrB_Info take_step(trial *t);
/* Adds all of the output to the checksum. */
GrB_Info read_output(trial *t);
void end_trial(trial *t);

#endif
