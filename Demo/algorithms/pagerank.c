/* PageRank by the power method (Page, Brin, Motwani and Winograd, 1999).
 *
 * A walker follows a random edge with the chance `damping`, and otherwise jumps to any vertex. From
 * a sink, which has no edge to follow, it always jumps. One round takes the scores r to
 *
 *     next  = (1 - damping + damping * sum(r<sinks>)) / n
 *     next += (r .* share) plus.first A              where share = damping ./ out-degree
 *
 * The vectors are full, so the product is added in place. */
#include "algorithms.h"

#include <float.h>

/* Measuring the change takes more passes over the vectors than all the rest of a round. */
enum { ROUNDS_PER_CHECK = 4 };

typedef struct {
    GrB_BinaryOp plus, minus, times, first;
    GrB_UnaryOp absolute;
    GrB_Monoid sum;
    GrB_Semiring push, pull;
} arithmetic;

static arithmetic arithmetic_for(GrB_Type type, bool weighted)
{
    if (type == GrB_FP32)
        return (arithmetic){GrB_PLUS_FP32,
                            GrB_MINUS_FP32,
                            GrB_TIMES_FP32,
                            GrB_FIRST_FP32,
                            GrB_ABS_FP32,
                            GrB_PLUS_MONOID_FP32,
                            weighted ? GrB_PLUS_TIMES_SEMIRING_FP32 : GxB_PLUS_FIRST_FP32,
                            weighted ? GrB_PLUS_TIMES_SEMIRING_FP32 : GxB_PLUS_SECOND_FP32};
    return (arithmetic){GrB_PLUS_FP64,
                        GrB_MINUS_FP64,
                        GrB_TIMES_FP64,
                        GrB_FIRST_FP64,
                        GrB_ABS_FP64,
                        GrB_PLUS_MONOID_FP64,
                        weighted ? GrB_PLUS_TIMES_SEMIRING_FP64 : GxB_PLUS_FIRST_FP64,
                        weighted ? GrB_PLUS_TIMES_SEMIRING_FP64 : GxB_PLUS_SECOND_FP64};
}

/* A share that overflows spoils every score, and one that underflows makes its vertex a sink.
 * Single precision leaves room for a factor of n, since shares multiply scores of about 1 / n. */
static GrB_Info check_divisors(GrB_Vector degrees, GrB_Index n, DxB_PageRankSettings settings)
{
    GrB_Info info;
    double least = 0, most = 0;
    const double limit = settings.type == GrB_FP32 ? FLT_MAX / (n + 1.0) : DBL_MAX;

    TRY(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, degrees, NULL));
    TRY(GrB_reduce(&most, NULL, GrB_MAX_MONOID_FP64, degrees, NULL));
    if (settings.damping / least > limit || most > limit)
        info = GrB_INVALID_VALUE;

cleanup:
    return info;
}

/* Fills `share`, in which a sink has 0, and gives `sinks` an entry for each of those. */
static GrB_Info divide_among_edges(GrB_Vector share, GrB_Vector sinks, GrB_Matrix A, GrB_Index n,
                                   DxB_PageRankSettings settings)
{
    GrB_Info info;
    GrB_Vector degrees = NULL;

    TRY(GrB_Vector_new(&degrees, GrB_FP64, n));
    TRY(GrB_assign(share, NULL, NULL, 0, GrB_ALL, n, NULL));
    if (settings.weighted) {
        TRY(GrB_reduce(degrees, NULL, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
        TRY(GrB_select(degrees, NULL, NULL, GrB_VALUEGT_FP64, degrees, 0.0, NULL));
        TRY(check_divisors(degrees, n, settings));
    } else {
        TRY(GrB_mxv(degrees, NULL, NULL, GxB_PLUS_PAIR_FP64, A, share, NULL));
    }
    TRY(GrB_Vector_apply_BinaryOp1st_FP64(degrees, NULL, NULL, GrB_DIV_FP64, settings.damping,
                                          degrees, NULL));
    TRY(GrB_assign(share, degrees, NULL, degrees, GrB_ALL, n, GrB_DESC_S));
    TRY(GrB_select(sinks, NULL, NULL, GrB_VALUEEQ_FP64, share, 0.0, NULL));

cleanup:
    GrB_free(&degrees);
    return info;
}

GrB_Info DxB_pagerank(GrB_Vector *scores, DxB_Convergence *outcome, GrB_Matrix A, GrB_Matrix AT,
                      DxB_PageRankSettings settings)
{
    GrB_Info info;
    GrB_Vector r = NULL, next = NULL, share = NULL, sent = NULL, sinks = NULL;
    GrB_Index n, sink_count;
    const arithmetic op = arithmetic_for(settings.type, settings.weighted);
    const double damping = settings.damping;

    TRY(GrB_Matrix_nrows(&n, A));
    TRY(GrB_Vector_new(&r, settings.type, n));
    TRY(GrB_Vector_new(&next, settings.type, n));
    TRY(GrB_Vector_new(&share, settings.type, n));
    TRY(GrB_Vector_new(&sent, settings.type, n));
    TRY(GrB_Vector_new(&sinks, settings.type, n));
    TRY(GxB_Vector_Option_set_INT32(sinks, GxB_SPARSITY_CONTROL, GxB_SPARSE));
    TRY(divide_among_edges(share, sinks, A, n, settings));
    TRY(GrB_Vector_nvals(&sink_count, sinks));
    TRY(GrB_assign(r, NULL, NULL, 1.0 / n, GrB_ALL, n, NULL));

    DxB_Convergence done = {.converged = n == 0};
    while (!done.converged && done.rounds < settings.max_rounds) {
        double sunk = 0;
        if (sink_count > 0) {
            TRY(GrB_eWiseMult(sinks, NULL, NULL, op.first, r, sinks, NULL));
            TRY(GrB_reduce(&sunk, NULL, op.sum, sinks, NULL));
        }
        TRY(GrB_eWiseMult(sent, NULL, NULL, op.times, r, share, NULL));
        TRY(GrB_assign(next, NULL, NULL, (1 - damping + damping * sunk) / n, GrB_ALL, n, NULL));
        if (AT)
            TRY(GrB_mxv(next, NULL, op.plus, op.pull, AT, sent, NULL));
        else
            TRY(GrB_vxm(next, NULL, op.plus, op.push, sent, A, NULL));

        tell_progress("rounds", ++done.rounds, 0);
        if (settings.tolerance > 0 &&
            (done.rounds % ROUNDS_PER_CHECK == 0 || done.rounds == settings.max_rounds)) {
            double change = 0;
            TRY(GrB_assign(r, NULL, op.minus, next, GrB_ALL, n, NULL));
            TRY(GrB_apply(r, NULL, NULL, op.absolute, r, NULL));
            TRY(GrB_reduce(&change, NULL, op.sum, r, NULL));
            done.converged = change < settings.tolerance;
        }
        GrB_Vector spent = r;
        r = next;
        next = spent;
    }
    *outcome = done;
    *scores = r;
    r = NULL;

cleanup:
    GrB_free(&r);
    GrB_free(&next);
    GrB_free(&share);
    GrB_free(&sent);
    GrB_free(&sinks);
    return info;
}
