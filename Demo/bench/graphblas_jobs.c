/* The jobs in GraphBLAS. This file is compiled for Dioid, and with FOR_MODULE into two modules:
 * one is bound to another build of Dioid, and one, with FOR_PEER, to SuiteSparse:GraphBLAS. */
#include "algorithms/algorithms.h"
#include "bench/contest.h"
#include "bench/database.h"
#include "bench/library.h"

#include <stdlib.h>

enum { PAGERANK_ROUNDS = 20, SMALL_CALLS = 1000, MOST_ELEMENTS = 1000000, SOURCES = 4 };

/* Operands, each made when a job first needs it. */
static struct {
    GrB_Index n, stride, half_count, *half;
    GrB_Matrix A, AT, B, light, fresh, X, XT;
    GrB_Vector x, half_vector, small, factors;
} in;

/* The result: a matrix or a vector, if any, and the scalar. */
static struct {
    GrB_Index input_entries;
    GrB_Matrix C;
    GrB_Vector w;
    double scalar;
} out;

static const char *open_library(char *name, size_t capacity)
{
    GrB_Info info = GrB_SUCCESS;
#ifdef FOR_MODULE
    TRY(GrB_init(GrB_NONBLOCKING));
#endif
    TRY(tune_library());
    TRY(name_library(name, capacity));

cleanup:
    return explain(info);
}

/* ---- What differs between the libraries ---- */

#ifdef FOR_PEER

/* SuiteSparse pulls only when it is handed the transpose. */
static GrB_Info prepare_transpose(bool directed)
{
    if (!directed || in.AT)
        return GrB_SUCCESS;
    const GrB_Info info = GrB_Matrix_new(&in.AT, GrB_FP32, in.n, in.n);
    return info == GrB_SUCCESS ? GrB_transpose(in.AT, NULL, NULL, in.A, NULL) : info;
}

static GrB_Matrix transpose_to_pass(void)
{
    return in.AT ? in.AT : in.A;
}

static GrB_Info extract_half(bool columns_too)
{
    return GrB_Matrix_extract(out.C, NULL, NULL, in.A, in.half, in.half_count,
                              columns_too ? in.half : GrB_ALL, columns_too ? in.half_count : in.n,
                              NULL);
}

#else

static GrB_Info prepare_transpose(bool directed)
{
    (void)directed;
    return GrB_SUCCESS;
}

static GrB_Matrix transpose_to_pass(void)
{
    return NULL;
}

static GrB_Info extract_half(bool columns_too)
{
    return GxB_Matrix_extract_Vector(out.C, NULL, NULL, in.A, in.half_vector,
                                     columns_too ? in.half_vector : NULL, NULL);
}

#endif

/* ---- Operands ---- */

static GrB_Info build(GrB_Matrix *A, const edge_list *edges)
{
    GrB_Info info;

    TRY(GrB_Matrix_new(A, GrB_FP32, in.n, in.n));
    TRY(GrB_Matrix_build_FP32(*A, edges->rows, edges->columns, edges->weights, edges->count,
                              GrB_SECOND_FP32));
    TRY(GrB_wait(*A, GrB_MATERIALIZE));

cleanup:
    if (info != GrB_SUCCESS)
        GrB_free(A);
    return info;
}

/* The vector of value_at(i). One of the graph's size has entries at its vertices; others are full.
 */
static GrB_Info tabulate(GrB_Vector *v, GrB_Type type, GrB_Index size, double (*value_at)(uint64_t))
{
    GrB_Info info;
    const GrB_Index stride = size == in.n ? in.stride : 1, n = size / stride;
    GrB_Index *indices = malloc((n + 1) * sizeof *indices);
    double *values = malloc((n + 1) * sizeof *values);

    TRY(indices && values ? GrB_SUCCESS : GrB_OUT_OF_MEMORY);
#pragma omp parallel for
    for (GrB_Index i = 0; i < n; i++) {
        indices[i] = i * stride;
        values[i] = value_at(i);
    }
    TRY(GrB_Vector_new(v, type, size));
    TRY(GrB_Vector_build_FP64(*v, indices, values, n, NULL));
    TRY(GrB_wait(*v, GrB_MATERIALIZE));

cleanup:
    if (info != GrB_SUCCESS)
        GrB_free(v);
    free(indices);
    free(values);
    return info;
}

static double x_at(uint64_t i)
{
    return vector_value(i);
}

/* One of each two neighbouring vertices. */
static double half_at(uint64_t k)
{
    return (double)((2 * k + scramble(k) % 2) * in.stride);
}

static GrB_Info choose_half(void)
{
    in.half_count = in.n / in.stride / 2;
    free(in.half);
    in.half = malloc((in.half_count + 1) * sizeof *in.half);
    if (!in.half)
        return GrB_OUT_OF_MEMORY;
    for (GrB_Index k = 0; k < in.half_count; k++)
        in.half[k] = (GrB_Index)half_at(k);
    return tabulate(&in.half_vector, GrB_UINT64, in.half_count, half_at);
}

static GrB_Info keep_light_edges(float bound)
{
    GrB_Info info;

    TRY(GrB_Matrix_new(&in.light, GrB_FP32, in.n, in.n));
    TRY(GrB_select(in.light, NULL, NULL, GrB_VALUELT_FP32, in.A, bound, NULL));
    TRY(GrB_wait(in.light, GrB_MATERIALIZE));

cleanup:
    if (info != GrB_SUCCESS)
        GrB_free(&in.light);
    return info;
}

/* Both X and its transpose are full, and stored by row. */
static GrB_Info make_dense_factors(GrB_Index width)
{
    GrB_Info info;
    GrB_Matrix D = NULL;

    TRY(GrB_Matrix_new(&in.X, GrB_FP32, in.n, width));
    TRY(GrB_Matrix_new(&in.XT, GrB_FP32, width, in.n));
    TRY(GrB_assign(in.X, NULL, NULL, 0, GrB_ALL, in.n, GrB_ALL, width, NULL));
    TRY(GrB_apply(in.X, NULL, NULL, GrB_COLINDEX_INT32, in.X, 0, NULL));
    TRY(GrB_Matrix_diag(&D, in.x, 0));
    TRY(GrB_mxm(in.X, NULL, NULL, GxB_ANY_PLUS_FP32, D, in.X, NULL));
    TRY(GrB_transpose(in.XT, NULL, NULL, in.X, NULL));
    TRY(GrB_wait(in.X, GrB_MATERIALIZE));
    TRY(GrB_wait(in.XT, GrB_MATERIALIZE));

cleanup:
    GrB_free(&D);
    if (info != GrB_SUCCESS) {
        GrB_free(&in.X);
        GrB_free(&in.XT);
    }
    return info;
}

static void free_result(void)
{
    GrB_free(&out.C);
    GrB_free(&out.w);
    GrB_free(&in.fresh);
    out.scalar = 0;
}

static const char *prepare(job_id job, const workload *work)
{
    GrB_Info info = GrB_SUCCESS;
    GrB_Index second_entries = 0;

    free_result();
    in.stride = work->graph.stride;
    in.n = work->graph.vertex_count * in.stride;
    out.input_entries = work->graph.count;
    if (job == JOB_build)
        return NULL;
    if (!in.A)
        TRY(build(&in.A, &work->graph));
    if (!in.x)
        TRY(tabulate(&in.x, GrB_FP32, in.n, x_at));
    if (!in.small)
        TRY(tabulate(&in.small, GrB_FP32, 10, x_at));
    if ((job == JOB_extract_rows || job == JOB_extract_both) && !in.half_vector)
        TRY(choose_half());
    if (job == JOB_mxm && !in.light)
        TRY(keep_light_edges(work->product_bound));
    if (is_algorithm(job))
        TRY(prepare_transpose(work->graph.directed));
    if (is_dense_product(job) && !in.X)
        TRY(make_dense_factors(work->width));
    if (job == JOB_database)
        TRY(build(&out.C, &work->graph));
    if (job == JOB_transpose)
        TRY(GrB_Matrix_dup(&in.fresh, in.A));
    if (job == JOB_ewise_add || job == JOB_ewise_mult) {
        if (!in.B)
            TRY(build(&in.B, &work->second_graph));
        TRY(GrB_Matrix_nvals(&second_entries, in.B));
    }
    TRY(GrB_Matrix_nvals(&out.input_entries, job == JOB_mxm ? in.light : in.A));
    out.input_entries += second_entries;

cleanup:
    return explain(info);
}

/* ---- Jobs ---- */

static GrB_Info run_on_matrix(job_id job)
{
    const GrB_Index rows =
        job == JOB_extract_rows || job == JOB_extract_both ? in.half_count : in.n;
    const GrB_Info info =
        GrB_Matrix_new(&out.C, GrB_FP32, rows, job == JOB_extract_both ? rows : in.n);
    if (info != GrB_SUCCESS)
        return info;
    switch (job) {
    case JOB_select:
        return GrB_select(out.C, NULL, NULL, GrB_VALUEGT_FP32, in.A, 127.0f, NULL);
    case JOB_select_lower:
        return GrB_select(out.C, NULL, NULL, GrB_TRIL, in.A, -1, NULL);
    case JOB_apply:
        return GrB_Matrix_apply_BinaryOp2nd_FP32(out.C, NULL, NULL, GrB_TIMES_FP32, in.A, 2, NULL);
    case JOB_transpose:
        return GrB_transpose(out.C, NULL, NULL, in.fresh, NULL);
    case JOB_ewise_add:
        return GrB_eWiseAdd(out.C, NULL, NULL, GrB_PLUS_FP32, in.A, in.B, NULL);
    case JOB_ewise_mult:
        return GrB_eWiseMult(out.C, NULL, NULL, GrB_TIMES_FP32, in.A, in.B, NULL);
    default:
        return extract_half(job == JOB_extract_both);
    }
}

static GrB_Info multiply(GrB_Matrix left, GrB_Matrix right)
{
    GrB_Info info;
    GrB_Index rows, columns;

    TRY(GrB_Matrix_nrows(&rows, left));
    TRY(GrB_Matrix_ncols(&columns, right));
    TRY(GrB_Matrix_new(&out.C, GrB_FP32, rows, columns));
    TRY(GrB_mxm(out.C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, left, right, NULL));

cleanup:
    return info;
}

/* A x, or with no semiring the sums of the rows. */
static GrB_Info run_on_rows(GrB_Semiring semiring)
{
    const GrB_Info info = GrB_Vector_new(&out.w, GrB_FP32, in.n);
    if (info != GrB_SUCCESS)
        return info;
    return semiring ? GrB_mxv(out.w, NULL, NULL, semiring, in.A, in.x, NULL)
                    : GrB_reduce(out.w, NULL, NULL, GrB_PLUS_MONOID_FP32, in.A, NULL);
}

/* If `counted`, the size of each result depends on values, and the host asks for it. */
static GrB_Info make_small_calls(bool counted)
{
    GrB_Index count;
    GrB_Info info = GrB_Vector_new(&out.w, GrB_FP32, 10);
    for (int k = 0; k < SMALL_CALLS && info == GrB_SUCCESS; k++) {
        info = counted ? GrB_select(out.w, NULL, NULL, GrB_VALUEGT_FP32, in.small, 2.0f, NULL)
                       : GrB_eWiseAdd(out.w, NULL, NULL, GrB_PLUS_FP32, out.w, in.small, NULL);
        if (counted && info == GrB_SUCCESS)
            info = GrB_Vector_nvals(&count, out.w);
    }
    return info;
}

static GrB_Info visit_elements(const edge_list *edges, bool write)
{
    GrB_Info info = write ? GrB_Matrix_new(&out.C, GrB_FP32, in.n, in.n) : GrB_SUCCESS;
    out.scalar = 0;
    for (int64_t k = 0; k < edges->count && k < MOST_ELEMENTS && info == GrB_SUCCESS; k++) {
        float weight = edges->weights[k];
        info = write ? GrB_Matrix_setElement_FP32(out.C, weight, edges->rows[k], edges->columns[k])
                     : GrB_Matrix_extractElement_FP32(&weight, in.A, edges->rows[k],
                                                      edges->columns[k]);
        out.scalar += weight;
    }
    return info;
}

static GrB_Info start(job_id job, const edge_list *edges)
{
    const DxB_PageRankSettings settings = {
        .type = GrB_FP32, .damping = 0.85, .max_rounds = PAGERANK_ROUNDS};
    GrB_Matrix AT = transpose_to_pass();
    /* Ends of edges, and so in all likelihood in the largest component. */
    GrB_Index sources[SOURCES];
    for (int k = 0; k < SOURCES; k++)
        sources[k] = edges->rows[edges->count / SOURCES * k];

    switch (job) {
    case JOB_build:
        return build(&out.C, edges);
    case JOB_reduce:
        return GrB_reduce(&out.scalar, NULL, GrB_PLUS_MONOID_FP32, in.A, NULL);
    case JOB_reduce_rows:
        return run_on_rows(NULL);
    case JOB_mxv:
        return run_on_rows(GrB_PLUS_TIMES_SEMIRING_FP32);
    case JOB_mxv_min_plus:
        return run_on_rows(GrB_MIN_PLUS_SEMIRING_FP32);
    case JOB_mxv_plus_second:
        return run_on_rows(GxB_PLUS_SECOND_FP32);
    case JOB_mxv_rare:
        return run_on_rows(GxB_MAX_MINUS_FP32);
    case JOB_mxm:
        return multiply(in.light, in.light);
    case JOB_dense_right:
        return multiply(in.A, in.X);
    case JOB_dense_left:
        return multiply(in.XT, in.A);
    case JOB_database: {
        /* Weighty enough that one vertex too many shows in the checksum. */
        const double weight = 1e6;
        int64_t found = 0;
        const GrB_Info info = serve_requests(&found, out.C, edges);
        out.scalar = weight * (double)found;
        return info;
    }
    case JOB_bfs:
        return DxB_bfs(&out.w, NULL, in.A, AT, sources[0], DxB_ANY_DEPTH);
    case JOB_pagerank:
        return DxB_pagerank(&out.w, &(DxB_Convergence){0}, in.A, AT, settings);
    case JOB_sssp:
        return DxB_shortest_paths(&out.w, in.A, AT, sources[0], GrB_FP32);
    case JOB_components:
        return DxB_connected_components(&out.w, in.A);
    case JOB_betweenness:
        return DxB_betweenness(&out.w, in.A, AT, sources, SOURCES);
    case JOB_triangles: {
        int64_t count = 0;
        const GrB_Info info = DxB_count_triangles(&count, in.A);
        out.scalar = (double)count;
        return info;
    }
    case JOB_small_calls:
    case JOB_small_counts:
        return make_small_calls(job == JOB_small_counts);
    case JOB_set_elements:
    case JOB_get_elements:
        return visit_elements(edges, job == JOB_set_elements);
    default:
        return run_on_matrix(job);
    }
}

static const char *run(job_id job, const workload *work)
{
    GrB_Info info = start(job, &work->graph);
    if (info == GrB_SUCCESS && out.C)
        info = GrB_wait(out.C, GrB_MATERIALIZE);
    if (info == GrB_SUCCESS && out.w)
        info = GrB_wait(out.w, GrB_MATERIALIZE);
    return explain(info);
}

/* ---- Answers ---- */

static GrB_Info checksum_factors(GrB_Vector *factors, GrB_Index size)
{
    if (size != in.n)
        return tabulate(factors, GrB_FP64, size, checksum_factor);
    const GrB_Info info =
        in.factors ? GrB_SUCCESS : tabulate(&in.factors, GrB_FP64, size, checksum_factor);
    return info == GrB_SUCCESS ? GrB_Vector_dup(factors, in.factors) : info;
}

static const char *summarize(answer *result)
{
    GrB_Info info = GrB_SUCCESS;
    GrB_Vector terms = NULL, by_row = NULL, by_column = NULL;
    GrB_Index rows, columns, entries = 1;
    double checksum = out.scalar;

    if (out.C) {
        TRY(GrB_Matrix_nvals(&entries, out.C));
        TRY(GrB_Matrix_nrows(&rows, out.C));
        TRY(GrB_Matrix_ncols(&columns, out.C));
        TRY(checksum_factors(&by_column, columns));
        TRY(GrB_eWiseMult(by_column, NULL, NULL, GrB_TIMES_FP64, by_column, by_column, NULL));
        TRY(GrB_Vector_new(&terms, GrB_FP64, rows));
        TRY(GrB_mxv(terms, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, out.C, by_column, NULL));
    } else if (out.w) {
        TRY(GrB_Vector_nvals(&entries, out.w));
        TRY(GrB_Vector_size(&rows, out.w));
        TRY(GrB_Vector_new(&terms, GrB_FP64, rows));
        TRY(GrB_eWiseMult(terms, NULL, NULL, GrB_TIMES_FP64, out.w, out.w, NULL));
    }
    if (terms) {
        TRY(checksum_factors(&by_row, rows));
        TRY(GrB_eWiseMult(terms, NULL, NULL, GrB_TIMES_FP64, terms, by_row, NULL));
        TRY(GrB_reduce(&checksum, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, terms, NULL));
    }
    *result = (answer){(int64_t)out.input_entries, (int64_t)entries, checksum};

cleanup:
    GrB_free(&terms);
    GrB_free(&by_row);
    GrB_free(&by_column);
    free_result();
    return explain(info);
}

static void unload(void)
{
    free_result();
    GrB_free(&in.A);
    GrB_free(&in.AT);
    GrB_free(&in.B);
    GrB_free(&in.light);
    GrB_free(&in.X);
    GrB_free(&in.XT);
    GrB_free(&in.x);
    GrB_free(&in.half_vector);
    GrB_free(&in.small);
    GrB_free(&in.factors);
    free(in.half);
    in.half = NULL;
}

static bool offers(job_id job)
{
    return job < JOB_COUNT;
}

__attribute__((visibility("default")))
const contestant bench_contestant = {open_library,
                                     offers,
                                     prepare,
                                     run,
                                     summarize,
                                     unload,
                                     .entry_point = (void (*)(void))GrB_init,
                                     .compiles = count_compiles,
                                     .general_launches = count_general_launches};
