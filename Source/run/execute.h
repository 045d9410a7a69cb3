/* The executor: the one place that follows a plan. */
#ifndef DIO_RUN_EXECUTE_H
#define DIO_RUN_EXECUTE_H

#include "plan/plan.h"
#include "run/write_back.h"

/* One attempt at a call on one back end, as a method sees it. All matrices are by row in the
 * problem that is computed, and are released after the attempt. */
struct dio_execution {
    const dio_backend *backend;
    const dio_call *call;
    const dio_plan *plan;
    dio_record *record;

    dio_matrix *A, *B; /* the record's, which the method may use up unless it gives up */
    dio_matrix M;      /* what write.mask points at */
    dio_matrix kept;   /* for a method that points write.kept elsewhere than at M */
    dio_matrix T;      /* where the method leaves its result */
    dio_write write;   /* how T gets to C; it starts as the call asks */
    bool written;      /* there is no T: the method has updated C in place */

    double budget; /* the work above which the next method is better */
    double work;   /* a method that counts its work corrects this estimate */
};

/* Follows the plan, and gives up the record's shares. */
GrB_Info dio_execute(dio_record *record, const dio_plan *plan);

/* Sets *T, which is zeroed, to a share of one of the call's `others` by row or, if `transposed`,
 * of its transpose. */
GrB_Info dio_load(const dio_backend *backend, dio_matrix *T, dio_object *A, bool transposed);

/* The call's operator, turned as the problem is. */
static inline dio_function dio_operator_of(const dio_execution *run)
{
    return (dio_function){.op = run->call->op, .transposed = run->plan->transposed};
}

#endif
