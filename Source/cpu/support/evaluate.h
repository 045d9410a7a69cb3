/* Running a function over values that lie anywhere, with every cast made. */
#ifndef DIO_CPU_SUPPORT_EVALUATE_H
#define DIO_CPU_SUPPORT_EVALUATE_H

#include "algebra/operator.h"
#include "cpu/support/move.h"

#include <stdalign.h>

/* A lane on the stack holds a whole batch of values up to this size, and fewer of larger ones. */
enum { DIO_LANE_ITEM_SIZE = 8 };

/* What one kernel call computes, shared by its threads. A zeroed one is safe to release. */
typedef struct {
    dio_function f;
    const dio_type *result_type;
    int64_t batch;    /* how many values of the widest type fit in a lane */
    size_t lane_size; /* bytes */
    char *lanes;      /* for each thread, if one value is too large for the stack */
} dio_evaluation;

GrB_Info dio_evaluation_prepare(dio_evaluation *evaluation, dio_function f,
                                const dio_type *result_type, int threads);
void dio_evaluation_release(dio_evaluation *evaluation);

/* One argument of the function. */
typedef struct {
    dio_source source;
    const dio_type *type; /* the function's, or null if it does not read this argument */
    char *lane;
    int64_t repeated; /* how many copies of an iso value the lane holds already */
} dio_argument;

/* One task's scratch, for its stack. Opening it touches none of the lanes. */
typedef struct {
    const dio_evaluation *evaluation;
    dio_argument x, y;
    char *z_lane;
    alignas(64) char lanes[3][DIO_BATCH * DIO_LANE_ITEM_SIZE];
} dio_evaluator;

/* A source that the function does not read may be zeroed. */
void dio_evaluator_open(dio_evaluator *evaluator, const dio_evaluation *evaluation, int thread,
                        dio_source x, dio_source y);

/* Where `count` results go and their arguments lie. The coordinates are read only if the operator
 * reads positions. */
typedef struct {
    int64_t count;
    dio_places z, x, y;
    const int64_t *ix, *jx, *iy, *jy;
} dio_operand_places;

/* results[z[k]] = f(x[x[k]], y[y[k]]), for any count. Runs that have the right type are used where
 * they lie. `results` may be a source's array, if each result replaces its own argument. */
void dio_evaluate(dio_evaluator *evaluator, void *results, const dio_operand_places *step);
/* The same where both arguments have the coordinates of A's entries at rising `positions`. */
void dio_evaluate_at(dio_evaluator *evaluator, void *results, const dio_operand_places *step,
                     const dio_view *A, dio_places positions);

#endif
