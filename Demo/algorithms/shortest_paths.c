/* Shortest paths from one source, by the method of Bellman and Ford.
 *
 * Over the min.plus semiring, a product with A extends paths by one edge. The frontier q holds the
 * distances that improved last, since only those can improve others:
 *
 *     t = q min.plus A
 *     q<t < d> = t
 *     d<q> = q
 *
 * After round k, d covers all paths of up to k edges. A path needs fewer than n, so a frontier that
 * outlives n rounds is going round a negative cycle. Most show far sooner, as a cycle among the
 * edges that make the best offers (Cherkassky and Goldberg, "Negative-cycle detection algorithms",
 * 1999).
 *
 * Rounding can make a cycle negative that is not: 0.3 + 0.6 - 0.9 is -1e-16. So a cycle is believed
 * only if it is still there when every weight and every sum is rounded up. If it is not, that
 * second search has found the edges of shortest paths, and a third adds them up with no bias. */
#include "algorithms.h"
#include "index_lists.h"

#include <float.h>
#include <math.h>

/* Pull, given AT, while the frontier has this share of the vertices. */
enum { PULL_VERTEX_SHARE = 16 };
/* Cycles are looked for after this many rounds, and whenever their number has doubled. */
enum { FIRST_CYCLE_CHECK = 32 };

typedef struct {
    GrB_Matrix A, AT;
    GrB_Index n, source;
    GrB_Type type;
    double slack; /* the share by which sums are rounded up, or 0 */
} search;

static GrB_Semiring min_plus(const search *s)
{
    return s->type == GrB_FP32 ? GrB_MIN_PLUS_SEMIRING_FP32 : GrB_MIN_PLUS_SEMIRING_FP64;
}

/* v += slack * |v|. */
static GrB_Info round_up(GrB_Vector v, const search *s)
{
    GrB_Info info = GrB_SUCCESS;
    GrB_Vector magnitudes = NULL;
    if (s->slack == 0)
        return info;

    TRY(GrB_Vector_new(&magnitudes, s->type, s->n));
    TRY(GrB_apply(magnitudes, NULL, NULL, GrB_ABS_FP64, v, NULL));
    TRY(GrB_Vector_apply_BinaryOp2nd_FP64(v, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, magnitudes,
                                          s->slack, NULL));

cleanup:
    GrB_free(&magnitudes);
    return info;
}

/* Sets `offers` to the best that each vertex gets from all its neighbours, where that is no worse
 * than its distance, and `best` to true at the edges that make those offers. */
static GrB_Info find_best_edges(GrB_Matrix best, GrB_Vector offers, GrB_Vector d, const search *s)
{
    GrB_Info info;
    GrB_Vector v = NULL, no_worse = NULL;
    GrB_Matrix D = NULL, sums = NULL;

    TRY(GrB_Vector_new(&v, s->type, s->n));
    TRY(GrB_Vector_new(&no_worse, GrB_BOOL, s->n));
    TRY(GrB_Matrix_new(&sums, s->type, s->n, s->n));
    TRY(GrB_select(v, NULL, NULL, GrB_VALUELT_FP64, d, INFINITY, NULL));
    TRY(GrB_Matrix_diag(&D, v, 0));
    TRY(GrB_mxm(sums, NULL, NULL, min_plus(s), D, s->A, NULL));
    TRY(GrB_reduce(v, NULL, NULL, GrB_MIN_MONOID_FP64, sums, GrB_DESC_T0));

    TRY(GrB_assign(offers, NULL, NULL, v, GrB_ALL, s->n, NULL));
    TRY(round_up(offers, s));
    TRY(GrB_eWiseMult(no_worse, NULL, NULL, GrB_LE_FP64, offers, d, NULL));
    TRY(GrB_assign(offers, no_worse, NULL, offers, GrB_ALL, s->n, GrB_DESC_R));
    TRY(GrB_assign(v, no_worse, NULL, v, GrB_ALL, s->n, GrB_DESC_R));

    TRY(GrB_free(&D));
    TRY(GrB_Matrix_diag(&D, v, 0));
    TRY(GrB_mxm(best, NULL, NULL, GxB_LOR_EQ_FP64, sums, D, NULL));
    TRY(GrB_select(best, NULL, NULL, GrB_VALUEEQ_BOOL, best, true, NULL));

cleanup:
    GrB_free(&v);
    GrB_free(&no_worse);
    GrB_free(&D);
    GrB_free(&sums);
    return info;
}

/* Each vertex takes the start of a best edge for its parent. No cycle of parents has a positive
 * sum, and it is negative if one of its vertices is about to improve: that gives GrB_NO_VALUE.
 * Whoever follows parents n times is on a cycle or at a root, and squaring gets there in log n
 * steps. */
static GrB_Info check_for_cycle(GrB_Vector d, const search *s)
{
    GrB_Info info;
    GrB_Matrix best = NULL;
    GrB_Vector offers = NULL, improves = NULL, ancestor = NULL, next = NULL;
    bool found = false;

    TRY(GrB_Matrix_new(&best, GrB_BOOL, s->n, s->n));
    TRY(GrB_Vector_new(&offers, s->type, s->n));
    TRY(GrB_Vector_new(&improves, GrB_BOOL, s->n));
    TRY(GrB_Vector_new(&ancestor, GrB_INT64, s->n));
    TRY(GrB_Vector_new(&next, GrB_INT64, s->n));
    TRY(find_best_edges(best, offers, d, s));
    TRY(GrB_eWiseMult(improves, NULL, NULL, GrB_LT_FP64, offers, d, NULL));

    TRY(GrB_Vector_apply_IndexOp_INT64(ancestor, NULL, NULL, GrB_ROWINDEX_INT64, d, 0, NULL));
    TRY(GrB_vxm(ancestor, NULL, GrB_SECOND_INT64, GxB_MIN_SECONDI_INT64, d, best, NULL));
    for (GrB_Index steps = 1; steps < s->n; steps *= 2) {
        TRY(gather(next, ancestor, ancestor));
        GrB_Vector spent = ancestor;
        ancestor = next;
        next = spent;
    }
    TRY(gather(next, improves, ancestor));
    TRY(GrB_reduce(&found, NULL, GrB_LOR_MONOID_BOOL, next, NULL));
    info = found ? GrB_NO_VALUE : GrB_SUCCESS;

cleanup:
    GrB_free(&best);
    GrB_free(&offers);
    GrB_free(&improves);
    GrB_free(&ancestor);
    GrB_free(&next);
    return info;
}

/* Fills d, with infinity for the vertices that are not reached, or gives GrB_NO_VALUE. */
static GrB_Info relax(GrB_Vector d, const search *s)
{
    GrB_Info info;
    GrB_Vector frontier = NULL, offers = NULL, better = NULL, origin = NULL;
    GrB_BinaryOp less = s->type == GrB_FP32 ? GrB_LT_FP32 : GrB_LT_FP64;
    const GrB_Index n = s->n;
    double lightest = 0;

    TRY(GrB_Vector_new(&offers, s->type, n));
    TRY(GrB_Vector_new(&better, GrB_BOOL, n));
    TRY(GrB_Vector_new(&origin, s->type, n));
    TRY(GrB_assign(d, NULL, NULL, INFINITY, GrB_ALL, n, NULL));
    TRY(GrB_Vector_setElement(origin, 0, s->source));
    TRY(GrB_Vector_dup(&frontier, origin));

    for (GrB_Index round = 0, size = 1, next_check = FIRST_CYCLE_CHECK; size > 0; round++) {
        if (round == n)
            TRY(GrB_NO_VALUE);
        TRY(GrB_assign(d, frontier, NULL, frontier, GrB_ALL, n, GrB_DESC_S));
        if (round == FIRST_CYCLE_CHECK)
            TRY(GrB_reduce(&lightest, NULL, GrB_MIN_MONOID_FP64, s->A, NULL));
        if (round == next_check && lightest < 0) {
            TRY(check_for_cycle(d, s));
            next_check *= 2;
        }

        if (s->AT && size > n / PULL_VERTEX_SHARE)
            TRY(GrB_mxv(offers, NULL, NULL, min_plus(s), s->AT, frontier, NULL));
        else
            TRY(GrB_vxm(offers, NULL, NULL, min_plus(s), frontier, s->A, NULL));
        TRY(round_up(offers, s));
        TRY(GrB_eWiseMult(better, NULL, NULL, less, offers, d, NULL));
        TRY(GrB_assign(frontier, better, NULL, offers, GrB_ALL, n, GrB_DESC_R));
        TRY(GrB_Vector_nvals(&size, frontier));
        tell_progress("rounds", (int64_t)round + 1, 0);
    }
    /* Rounding may have led back to the source just below 0. */
    TRY(GrB_assign(d, origin, NULL, origin, GrB_ALL, n, GrB_DESC_S));

cleanup:
    GrB_free(&frontier);
    GrB_free(&offers);
    GrB_free(&better);
    GrB_free(&origin);
    return info;
}

static GrB_Info relax_despite_rounding(GrB_Vector d, search s)
{
    GrB_Info info;
    GrB_Matrix A = s.A, B = NULL, best = NULL;
    GrB_Vector offers = NULL;

    TRY(GrB_Matrix_new(&B, s.type, s.n, s.n));
    TRY(GrB_Matrix_new(&best, GrB_BOOL, s.n, s.n));
    TRY(GrB_Vector_new(&offers, s.type, s.n));
    s = (search){B, NULL, s.n, s.source, s.type, s.type == GrB_FP32 ? FLT_EPSILON : DBL_EPSILON};
    TRY(GrB_apply(B, NULL, NULL, GrB_ABS_FP64, A, NULL));
    TRY(GrB_Matrix_apply_BinaryOp2nd_FP64(B, NULL, NULL, GrB_TIMES_FP64, B, s.slack, NULL));
    TRY(GrB_eWiseAdd(B, NULL, NULL, GrB_PLUS_FP64, B, A, NULL));
    TRY(relax(d, &s));

    TRY(find_best_edges(best, offers, d, &s));
    TRY(GrB_assign(B, best, NULL, A, GrB_ALL, s.n, GrB_ALL, s.n, GrB_DESC_RS));
    s.slack = 0;
    TRY(relax(d, &s));

cleanup:
    GrB_free(&B);
    GrB_free(&best);
    GrB_free(&offers);
    return info;
}

GrB_Info DxB_shortest_paths(GrB_Vector *distances, GrB_Matrix A, GrB_Matrix AT, GrB_Index source,
                            GrB_Type type)
{
    GrB_Info info;
    GrB_Vector d = NULL;
    search s = {.A = A, .AT = AT, .source = source, .type = type};

    TRY(GrB_Matrix_nrows(&s.n, A));
    TRY(GrB_Vector_new(&d, type, s.n));
    info = relax(d, &s);
    TRY(info == GrB_NO_VALUE ? relax_despite_rounding(d, s) : info);
    TRY(GrB_select(d, NULL, NULL, type == GrB_FP32 ? GrB_VALUELT_FP32 : GrB_VALUELT_FP64, d,
                   INFINITY, NULL));
    *distances = d;
    d = NULL;

cleanup:
    GrB_free(&d);
    return info;
}
