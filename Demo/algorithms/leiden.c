/* Communities by the Leiden method (Traag, Waltman and van Eck, "From Louvain to Leiden", 2019).
 *
 * Three steps are repeated on ever smaller graphs:
 *
 *   move       Vertices move to the neighbouring community that raises modularity most.
 *   refine     Each community is divided into connected parts, which grow from single vertices.
 *   aggregate  Each part becomes one vertex of the next graph, and so can move as a whole.
 *
 * With S the matrix that has an entry (i, community of i) for each vertex, what it costs vertex i
 * to be in community c is, in proportion,
 *
 *     resolution * (the share of all strength that c has) - (the share of i's strength that leads
 * to c)
 *
 * so a whole batch of vertices finds its best moves with two products:
 *
 *     ties = shares(batch, :) plus.first S
 *     best = ties min.plus penalties          with c itself in the low bits of each penalty
 *
 * Vertices of one batch do not see each other's moves. Batches are therefore random, and a sweep
 * over all of them is undone if modularity fell. Parts are grown greedily, where the paper draws
 * among the good choices.
 *
 * Every sum is of integers, and is exact in any order. That is why a seed gives one answer. */
#include "vertices.h"

#include <math.h>

enum {
    BATCHES = 4, /* in a sweep; doubled whenever one is undone */
    MOST_BATCHES = 32,
    MOST_SWEEPS = 20, /* on one graph */
    REFINING_ROUNDS = 5,
    MOST_PASSES = 10,   /* through all the graphs, each from the communities of the last */
    FRACTION_BITS = 60, /* of a fixed-point number, whose magnitude is at most 3 */
};

/* With fewer entries than this, one unlucky choice can cost a twentieth of the modularity, where in
 * a large graph such choices average out. The best of several starts is taken. */
enum { SMALL_GRAPH = 2048, SMALL_GRAPH_STARTS = 4 };

/* Sweeps and passes end once one adds less than this share of the modularity. */
static const double LEAST_SWEEP_GAIN = 2e-3, LEAST_PASS_GAIN = 2e-3;

typedef struct {
    double resolution, total; /* the sum of all strengths */
    uint64_t seed;            /* advanced by each draw */
    int64_t sweeps;
} search;

/* Communities are numbered below 2 n: a vertex i that leaves to be alone takes n + i. */
typedef struct {
    GrB_Index n;
    GrB_Matrix G;        /* without loops */
    GrB_Vector strength; /* the weight of each vertex's edges, and of those inside it */
    int64_t inside;      /* the sum of the latter */
    GrB_Vector community;
} level;

static void free_level(level *g)
{
    GrB_free(&g->G);
    GrB_free(&g->strength);
    GrB_free(&g->community);
}

/* ---- Costs, in fixed point, with the low bits left free for a community's number ---- */

static int64_t cost_step(const level *g)
{
    int64_t step = 1;
    while ((GrB_Index)step < 2 * g->n)
        step *= 2;
    return step;
}

static double steps_in_one(const level *g)
{
    return ldexp(1, FRACTION_BITS) / (double)cost_step(g);
}

/* shares(i, j) = -G(i, j) / strength(i). */
static GrB_Info find_shares(GrB_Matrix shares, const level *g)
{
    GrB_Info info;
    GrB_Vector scales = NULL;
    GrB_Matrix D = NULL;

    TRY(GrB_Vector_new(&scales, GrB_FP64, g->n));
    TRY(GrB_Vector_apply_BinaryOp1st_FP64(scales, NULL, NULL, GrB_DIV_FP64, -steps_in_one(g),
                                          g->strength, NULL));
    TRY(GrB_Matrix_diag(&D, scales, 0));
    TRY(GrB_mxm(shares, NULL, NULL, GxB_ANY_TIMES_FP64, D, g->G, NULL));
    TRY(GrB_Matrix_apply_BinaryOp2nd_INT64(shares, NULL, NULL, GrB_TIMES_INT64, shares,
                                           cost_step(g), NULL));

cleanup:
    GrB_free(&scales);
    GrB_free(&D);
    return info;
}

/* From strengths to their penalties. One above 1 is worse than being alone, so 2 is enough. */
static GrB_Info penalize(GrB_Vector v, const level *g, const search *s)
{
    GrB_Info info;
    const double one = steps_in_one(g);

    TRY(GrB_Vector_apply_BinaryOp2nd_FP64(v, NULL, NULL, GrB_TIMES_FP64, v,
                                          fmin(s->resolution / s->total, 2) * one, NULL));
    TRY(GrB_Vector_apply_BinaryOp2nd_INT64(v, NULL, NULL, GrB_MIN_INT64, v, (int64_t)(2 * one),
                                           NULL));
    TRY(GrB_Vector_apply_BinaryOp2nd_INT64(v, NULL, NULL, GrB_TIMES_INT64, v, cost_step(g), NULL));

cleanup:
    return info;
}

/* What the vertices of a batch are offered by the groups of a partition. */
typedef struct {
    GrB_Matrix shares, S, ties;
    GrB_Vector numbers; /* of all communities */
    GrB_Vector totals;  /* the strength of each group */
    GrB_Vector
        best; /* for each vertex of the batch that has a tie, its least cost and that group */
} market;

static GrB_Info open_market(market *m, const level *g)
{
    GrB_Info info;

    TRY(GrB_Matrix_new(&m->shares, GrB_INT64, g->n, g->n));
    TRY(GrB_Matrix_new(&m->S, GrB_BOOL, g->n, 2 * g->n));
    TRY(GrB_Matrix_new(&m->ties, GrB_INT64, g->n, 2 * g->n));
    TRY(GrB_Vector_new(&m->numbers, GrB_INT64, 2 * g->n));
    TRY(GrB_Vector_new(&m->totals, GrB_INT64, 2 * g->n));
    TRY(GrB_Vector_new(&m->best, GrB_INT64, g->n));
    TRY(own_indices(m->numbers));
    TRY(find_shares(m->shares, g));

cleanup:
    return info;
}

static void close_market(market *m)
{
    GrB_free(&m->shares);
    GrB_free(&m->S);
    GrB_free(&m->ties);
    GrB_free(&m->numbers);
    GrB_free(&m->totals);
    GrB_free(&m->best);
}

static GrB_Info sum_strengths(GrB_Vector totals, GrB_Matrix S, GrB_Vector groups, const level *g)
{
    GrB_Info info;

    TRY(indicate(S, groups));
    TRY(GrB_assign(totals, NULL, NULL, 0, GrB_ALL, 2 * g->n, NULL));
    TRY(GrB_vxm(totals, NULL, GrB_PLUS_INT64, GxB_PLUS_FIRST_INT64, g->strength, S, NULL));

cleanup:
    return info;
}

static GrB_Info find_offers(market *m, GrB_Vector batch, GrB_Vector groups, const level *g,
                            const search *s)
{
    GrB_Info info;
    GrB_Matrix D = NULL, rows = NULL;
    GrB_Vector penalties = NULL;

    TRY(sum_strengths(m->totals, m->S, groups, g));
    TRY(GrB_Vector_dup(&penalties, m->totals));
    TRY(penalize(penalties, g, s));
    TRY(GrB_eWiseMult(penalties, NULL, NULL, GrB_PLUS_INT64, penalties, m->numbers, NULL));

    TRY(GrB_Matrix_diag(&D, batch, 0));
    TRY(GrB_Matrix_new(&rows, GrB_INT64, g->n, g->n));
    TRY(GrB_mxm(rows, NULL, NULL, GxB_ANY_SECOND_INT64, D, m->shares, NULL));
    TRY(GrB_mxm(m->ties, NULL, NULL, GxB_PLUS_FIRST_INT64, rows, m->S, NULL));
    TRY(GrB_mxv(m->best, NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT64, m->ties, penalties, NULL));

cleanup:
    GrB_free(&D);
    GrB_free(&rows);
    GrB_free(&penalties);
    return info;
}

/* Each vertex that still has an entry in `best` joins that group. */
static GrB_Info accept_offers(GrB_Vector groups, market *m, const level *g)
{
    return GrB_Vector_apply_BinaryOp2nd_INT64(groups, NULL, GrB_SECOND_INT64, GrB_BAND_INT64,
                                              m->best, cost_step(g) - 1, NULL);
}

static GrB_Info find_modularity(double *modularity, const level *g, const search *s)
{
    GrB_Info info;
    GrB_Matrix within = NULL, S = NULL;
    GrB_Vector totals = NULL, squares = NULL;
    int64_t weight = 0, expected = 0;

    TRY(GrB_Matrix_new(&within, GrB_INT64, g->n, g->n));
    TRY(keep_within(within, g->G, g->community));
    TRY(GrB_reduce(&weight, NULL, GrB_PLUS_MONOID_INT64, within, NULL));

    TRY(GrB_Matrix_new(&S, GrB_BOOL, g->n, 2 * g->n));
    TRY(GrB_Vector_new(&totals, GrB_INT64, 2 * g->n));
    TRY(sum_strengths(totals, S, g->community, g));
    TRY(GrB_Vector_new(&squares, GrB_FP64, 2 * g->n));
    TRY(GrB_Vector_apply_BinaryOp2nd_FP64(squares, NULL, NULL, GrB_TIMES_FP64, totals,
                                          ldexp(1, FRACTION_BITS / 2) / s->total, NULL));
    TRY(GrB_eWiseMult(squares, NULL, NULL, GrB_TIMES_FP64, squares, squares, NULL));
    TRY(GrB_reduce(&expected, NULL, GrB_PLUS_MONOID_INT64, squares, NULL));
    *modularity = (double)(weight + g->inside) / s->total -
                  s->resolution * ldexp((double)expected, -FRACTION_BITS);

cleanup:
    GrB_free(&within);
    GrB_free(&S);
    GrB_free(&totals);
    GrB_free(&squares);
    return info;
}

/* Deals the vertices of `among` into that many lots at random. */
static GrB_Info draw_lots(GrB_Vector lots, GrB_Vector among, int64_t count, search *s)
{
    const GrB_Info info = random_numbers(lots, s->seed++);
    return info == GrB_SUCCESS
               ? GrB_Vector_apply_BinaryOp2nd_INT64(lots, among, NULL, GrB_BAND_INT64, lots,
                                                    count - 1, GrB_DESC_RS)
               : info;
}

/* ---- Move ---- */

/* Adds those that moved to `movers`. */
static GrB_Info move_batch(level *g, GrB_Vector movers, market *m, GrB_Vector batch,
                           const search *s)
{
    GrB_Info info;
    GrB_Vector staying = NULL, alone = NULL, gains = NULL;

    TRY(GrB_Vector_new(&staying, GrB_INT64, g->n));
    TRY(GrB_Vector_new(&alone, GrB_INT64, g->n));
    TRY(GrB_Vector_new(&gains, GrB_BOOL, g->n));
    TRY(find_offers(m, batch, g->community, g, s));
    TRY(GrB_Vector_apply_IndexOp_INT64(alone, NULL, NULL, GrB_ROWINDEX_INT64, m->best, g->n, NULL));
    TRY(GrB_eWiseMult(m->best, NULL, NULL, GrB_MIN_INT64, m->best, alone, NULL));

    /* A vertex's own strength is no part of the penalty for staying. */
    TRY(GrB_mxv(staying, m->best, NULL, GxB_ANY_SECOND_INT64, m->S, m->totals, GrB_DESC_S));
    TRY(GrB_eWiseMult(staying, NULL, NULL, GrB_MINUS_INT64, staying, g->strength, NULL));
    TRY(penalize(staying, g, s));
    TRY(GrB_eWiseMult(m->ties, NULL, NULL, GrB_FIRST_INT64, m->ties, m->S, NULL));
    TRY(GrB_reduce(staying, NULL, GrB_PLUS_INT64, GrB_PLUS_MONOID_INT64, m->ties, NULL));

    TRY(GrB_eWiseMult(gains, NULL, NULL, GrB_LT_INT64, m->best, staying, NULL));
    TRY(GrB_assign(m->best, gains, NULL, m->best, GrB_ALL, g->n, GrB_DESC_R));
    TRY(accept_offers(g->community, m, g));
    TRY(GrB_assign(movers, gains, NULL, 1, GrB_ALL, g->n, NULL));

cleanup:
    GrB_free(&staying);
    GrB_free(&alone);
    GrB_free(&gains);
    return info;
}

static GrB_Info sweep(level *g, GrB_Vector movers, market *m, GrB_Vector active, int batches,
                      search *s)
{
    GrB_Info info;
    GrB_Vector lots = NULL, batch = NULL;

    TRY(GrB_Vector_new(&lots, GrB_INT64, g->n));
    TRY(GrB_Vector_new(&batch, GrB_INT64, g->n));
    TRY(GrB_Vector_clear(movers));
    TRY(draw_lots(lots, active, batches, s));
    for (int64_t lot = 0; lot < batches; lot++) {
        GrB_Index size;
        TRY(GrB_select(batch, NULL, NULL, GrB_VALUEEQ_INT64, lots, lot, NULL));
        TRY(GrB_Vector_nvals(&size, batch));
        if (size > 0)
            TRY(move_batch(g, movers, m, batch, s));
    }
    tell_progress("sweeps", ++s->sweeps, 0);

cleanup:
    GrB_free(&lots);
    GrB_free(&batch);
    return info;
}

/* After the first sweep, only those that moved and their neighbours are visited. */
static GrB_Info move(level *g, market *m, search *s)
{
    GrB_Info info;
    GrB_Vector active = NULL, movers = NULL, before = NULL;
    double best = 0, now = 0;

    TRY(GrB_Vector_new(&active, GrB_BOOL, g->n));
    TRY(GrB_Vector_new(&movers, GrB_BOOL, g->n));
    TRY(GrB_Vector_new(&before, GrB_INT64, g->n));
    TRY(GrB_assign(active, NULL, NULL, 1, GrB_ALL, g->n, NULL));
    TRY(find_modularity(&best, g, s));

    for (int sweeps = 0, batches = BATCHES; sweeps < MOST_SWEEPS && batches <= MOST_BATCHES;
         sweeps++) {
        GrB_Index moves;
        TRY(GrB_assign(before, NULL, NULL, g->community, GrB_ALL, g->n, NULL));
        TRY(sweep(g, movers, m, active, batches, s));
        TRY(GrB_Vector_nvals(&moves, movers));
        if (moves == 0)
            break;
        TRY(find_modularity(&now, g, s));
        if (now <= best) {
            TRY(GrB_assign(g->community, NULL, NULL, before, GrB_ALL, g->n, NULL));
            batches *= 2;
            continue;
        }
        if (now - best < LEAST_SWEEP_GAIN * fabs(now))
            break;
        best = now;
        TRY(GrB_vxm(active, NULL, NULL, GxB_ANY_PAIR_BOOL, movers, g->G, NULL));
        TRY(GrB_eWiseAdd(active, NULL, NULL, GrB_LOR, active, movers, NULL));
    }

cleanup:
    GrB_free(&active);
    GrB_free(&movers);
    GrB_free(&before);
    return info;
}

/* ---- Refine ---- */

/* In each round some vertices that are still alone join a part of their community, if that is
 * better than being alone. The others stay where they are, so every part is connected. */
static GrB_Info refine(GrB_Vector parts, const level *g, market *m, search *s)
{
    GrB_Info info;
    GrB_Vector lone = NULL, batch = NULL, hosts = NULL, joined = NULL;

    TRY(GrB_Vector_new(&lone, GrB_INT64, g->n));
    TRY(GrB_Vector_new(&batch, GrB_INT64, g->n));
    TRY(GrB_Vector_new(&hosts, GrB_INT64, g->n));
    TRY(GrB_Vector_new(&joined, GrB_INT64, g->n));
    TRY(keep_within(m->shares, m->shares, g->community));
    TRY(GrB_reduce(lone, NULL, NULL, GrB_PLUS_MONOID_INT64, m->shares, NULL));
    TRY(own_indices(parts));

    for (int round = 1; round <= REFINING_ROUNDS; round++) {
        GrB_Index left;
        TRY(GrB_Vector_nvals(&left, lone));
        if (left == 0)
            break;
        TRY(draw_lots(batch, lone, round < REFINING_ROUNDS ? 2 : 1, s));
        TRY(GrB_select(batch, NULL, NULL, GrB_VALUEEQ_INT64, batch, 0, NULL));
        TRY(GrB_assign(hosts, batch, NULL, parts, GrB_ALL, g->n, GrB_DESC_RSC));
        TRY(find_offers(m, batch, hosts, g, s));
        TRY(GrB_select(m->best, NULL, NULL, GrB_VALUELT_INT64, m->best, 0, NULL));
        TRY(accept_offers(parts, m, g));

        /* A part has the number of the vertex that it grew from. */
        TRY(GrB_eWiseMult(m->best, NULL, NULL, GrB_SECOND_INT64, m->best, parts, NULL));
        TRY(scatter(joined, m->best, m->best, GrB_MIN_INT64));
        TRY(GrB_eWiseAdd(joined, NULL, NULL, GrB_FIRST_INT64, joined, m->best, NULL));
        TRY(GrB_assign(lone, joined, NULL, lone, GrB_ALL, g->n, GrB_DESC_RSC));
    }

cleanup:
    GrB_free(&lone);
    GrB_free(&batch);
    GrB_free(&hosts);
    GrB_free(&joined);
    return info;
}

/* ---- Aggregate ---- */

/* Numbers the groups, which are below `bound`, from 0 without gaps. */
static GrB_Info renumber(GrB_Vector groups, GrB_Index *count, GrB_Index bound)
{
    GrB_Info info;
    GrB_Vector used = NULL, numbers = NULL, new_number = NULL;

    TRY(GrB_Vector_new(&used, GrB_INT64, bound));
    TRY(GrB_Vector_new(&new_number, GrB_INT64, bound));
    TRY(scatter(used, groups, groups, GrB_MIN_INT64));
    TRY(GrB_Vector_nvals(count, used));
    TRY(GrB_Vector_new(&numbers, GrB_INT64, *count));
    TRY(own_indices(numbers));
    TRY(scatter(new_number, used, numbers, GrB_MIN_INT64));
    TRY(GrB_assign(new_number, used, NULL, 0, GrB_ALL, bound, GrB_DESC_SC));
    TRY(gather(groups, new_number, groups));

cleanup:
    GrB_free(&used);
    GrB_free(&numbers);
    GrB_free(&new_number);
    return info;
}

/* Leaves in `parts` each vertex's number in the next graph. Vertices without edges are finished.
 * They share one vertex there, and are told apart again at the end. */
static GrB_Info aggregate(level *next, GrB_Vector parts, const level *g)
{
    GrB_Info info;
    GrB_Matrix S = NULL, T = NULL;
    GrB_Vector busy = NULL;
    GrB_Index communities;
    int64_t weight = 0, next_weight = 0;

    TRY(GrB_Vector_new(&busy, GrB_INT64, g->n));
    TRY(GrB_reduce(busy, NULL, NULL, GrB_PLUS_MONOID_INT64, g->G, NULL));
    TRY(GrB_reduce(&weight, NULL, GrB_PLUS_MONOID_INT64, busy, NULL));
    TRY(GrB_eWiseMult(busy, NULL, NULL, GrB_SECOND_INT64, busy, g->strength, NULL));
    TRY(GrB_assign(parts, busy, NULL, g->n, GrB_ALL, g->n, GrB_DESC_SC));
    TRY(renumber(parts, &next->n, g->n + 1));

    TRY(GrB_Matrix_new(&S, GrB_BOOL, g->n, next->n));
    TRY(GrB_Matrix_new(&T, GrB_INT64, g->n, next->n));
    TRY(GrB_Matrix_new(&next->G, GrB_INT64, next->n, next->n));
    TRY(indicate(S, parts));
    TRY(GrB_mxm(T, NULL, NULL, GxB_PLUS_FIRST_INT64, g->G, S, NULL));
    TRY(GrB_mxm(next->G, NULL, NULL, GxB_PLUS_SECOND_INT64, S, T, GrB_DESC_T0));
    TRY(GrB_select(next->G, NULL, NULL, GrB_OFFDIAG, next->G, 0, NULL));
    TRY(GrB_reduce(&next_weight, NULL, GrB_PLUS_MONOID_INT64, next->G, NULL));
    next->inside = g->inside + weight - next_weight;

    TRY(GrB_Vector_new(&next->strength, GrB_INT64, next->n));
    TRY(GrB_Vector_new(&next->community, GrB_INT64, next->n));
    TRY(GrB_vxm(next->strength, NULL, NULL, GxB_PLUS_FIRST_INT64, busy, S, NULL));
    TRY(scatter(next->community, parts, g->community, GrB_MIN_INT64));
    TRY(renumber(next->community, &communities, 2 * g->n));

cleanup:
    GrB_free(&S);
    GrB_free(&T);
    GrB_free(&busy);
    return info;
}

/* ---- The whole ---- */

/* Improves the communities of the first graph, by way of all the smaller ones. They end as
 * connected components, which can only raise the modularity. */
static GrB_Info pass(level *first, search *s)
{
    GrB_Info info;
    level smaller = {0}, next = {0};
    market m = {0};
    GrB_Matrix within = NULL;
    GrB_Vector holder = NULL, parts = NULL; /* each first vertex's vertex in the current graph */

    TRY(GrB_Vector_new(&holder, GrB_INT64, first->n));
    TRY(own_indices(holder));
    for (level *g = first;; g = &smaller) {
        TRY(GrB_Vector_new(&parts, GrB_INT64, g->n));
        TRY(open_market(&m, g));
        TRY(move(g, &m, s));
        TRY(refine(parts, g, &m, s));
        close_market(&m);
        TRY(aggregate(&next, parts, g));
        TRY(gather(holder, parts, holder));
        GrB_free(&parts);

        const bool shrank = next.n < g->n;
        free_level(&smaller);
        smaller = next;
        next = (level){0};
        if (!shrank)
            break;
    }
    TRY(gather(holder, smaller.community, holder));
    TRY(GrB_Matrix_new(&within, GrB_INT64, first->n, first->n));
    TRY(keep_within(within, first->G, holder));
    TRY(DxB_connected_components(&parts, within));
    TRY(GrB_assign(first->community, NULL, NULL, parts, GrB_ALL, first->n, NULL));

cleanup:
    free_level(&smaller);
    free_level(&next);
    close_market(&m);
    GrB_free(&within);
    GrB_free(&holder);
    GrB_free(&parts);
    return info;
}

/* Weights become whole numbers, as large as leaves their sum below 2^62. None falls to 0. */
static GrB_Info quantize(GrB_Matrix G, GrB_Matrix A, GrB_Index n)
{
    GrB_Info info;
    GrB_Matrix W = NULL;
    GrB_Index entries, valid;
    double heaviest = 0;
    int count_bits = 0, weight_bits = 0;

    TRY(GrB_Matrix_nvals(&entries, A));
    TRY(GrB_Matrix_new(&W, GrB_FP64, n, n));
    TRY(GrB_select(W, NULL, NULL, GrB_VALUEGE_FP64, A, 0.0, NULL));
    TRY(GrB_Matrix_nvals(&valid, W));
    TRY(GrB_select(W, NULL, NULL, GrB_VALUEGT_FP64, W, 0.0, NULL));
    TRY(GrB_reduce(&heaviest, GrB_MAX_FP64, GrB_MAX_MONOID_FP64, W, NULL));
    if (valid < entries || isinf(heaviest))
        TRY(GrB_INVALID_VALUE);
    frexp((double)entries, &count_bits);
    frexp(heaviest, &weight_bits);
    TRY(GrB_Matrix_apply_BinaryOp2nd_FP64(G, NULL, NULL, GxB_LDEXP_FP64, W,
                                          FRACTION_BITS - count_bits - weight_bits, NULL));
    TRY(GrB_Matrix_apply_BinaryOp2nd_INT64(G, NULL, NULL, GrB_MAX_INT64, G, 1, NULL));

cleanup:
    GrB_free(&W);
    return info;
}

/* A loop adds twice its weight to its vertex's strength, as each other edge does to the total. */
static GrB_Info first_level(level *g, search *s, GrB_Matrix A, bool weighted)
{
    GrB_Info info;
    GrB_Vector loops = NULL;
    int64_t total = 0;

    TRY(count_vertices(&g->n, A));
    TRY(GrB_Matrix_new(&g->G, GrB_INT64, g->n, g->n));
    TRY(GrB_Vector_new(&g->strength, GrB_INT64, g->n));
    TRY(GrB_Vector_new(&g->community, GrB_INT64, g->n));
    TRY(GrB_Vector_new(&loops, GrB_INT64, g->n));
    TRY(weighted ? quantize(g->G, A, g->n) : GrB_apply(g->G, NULL, NULL, GxB_ONE_INT64, A, NULL));

    TRY(GxB_Vector_diag(loops, g->G, 0, NULL));
    TRY(GrB_reduce(&g->inside, NULL, GrB_PLUS_MONOID_INT64, loops, NULL));
    g->inside *= 2;
    TRY(GrB_reduce(g->strength, NULL, NULL, GrB_PLUS_MONOID_INT64, g->G, NULL));
    TRY(GrB_eWiseAdd(g->strength, NULL, NULL, GrB_PLUS_INT64, g->strength, loops, NULL));
    TRY(GrB_reduce(&total, NULL, GrB_PLUS_MONOID_INT64, g->strength, NULL));
    TRY(GrB_select(g->G, NULL, NULL, GrB_OFFDIAG, g->G, 0, NULL));
    s->total = (double)total;

cleanup:
    GrB_free(&loops);
    return info;
}

/* Starts from a community for each vertex. */
static GrB_Info climb(double *modularity, level *g, search *s)
{
    GrB_Info info;
    double last = -INFINITY;

    *modularity = 0;
    TRY(own_indices(g->community));
    for (int passes = 0; passes < MOST_PASSES && s->total > 0; passes++) {
        TRY(pass(g, s));
        TRY(find_modularity(modularity, g, s));
        if (*modularity - last <= LEAST_PASS_GAIN * fabs(*modularity))
            break;
        last = *modularity;
    }

cleanup:
    return info;
}

GrB_Info DxB_leiden(GrB_Vector *communities, double *modularity, GrB_Matrix A,
                    DxB_LeidenSettings settings)
{
    GrB_Info info;
    level g = {0};
    search s = {.resolution = settings.resolution, .seed = settings.seed * 0xd1342543de82ef95u};
    GrB_Vector best = NULL;
    GrB_Index entries;
    double highest = 0, now = 0;

    if (!isfinite(settings.resolution) || settings.resolution < 0)
        return GrB_INVALID_VALUE;
    TRY(first_level(&g, &s, A, settings.weighted));
    TRY(GrB_Matrix_nvals(&entries, g.G));
    for (int starts = entries < SMALL_GRAPH ? SMALL_GRAPH_STARTS : 1; starts > 0; starts--) {
        TRY(climb(&now, &g, &s));
        if (!best || now > highest) {
            highest = now;
            GrB_free(&best);
            TRY(GrB_Vector_dup(&best, g.community));
        }
    }
    *modularity = highest;
    *communities = best;
    best = NULL;

cleanup:
    free_level(&g);
    GrB_free(&best);
    return info;
}
