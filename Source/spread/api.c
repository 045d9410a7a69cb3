/* The entry points of dioid_mpi.h, and which calls can take a spread matrix. */
#include "spread/calls.h"

#include "api/entry.h"

#include <dlfcn.h>

/* ---- What the library's other entry points hand over ---- */

/* C<mask> = A, or a scalar at the entries of a spread mask. */
static bool assigns_all(const dio_call *call)
{
    return call->rows.kind == DIO_ALL_INDICES && call->columns.kind == DIO_ALL_INDICES &&
           (call->A || (dio_is_spread(call->mask) && !call->complemented));
}

static bool works_on_blocks(const dio_call *call, dio_call_handler *operation)
{
    static dio_call_handler *const operations[] = {
        dio_multiply, dio_ewise_multiply, dio_ewise_add,   dio_ewise_union,      dio_apply,
        dio_select,   dio_extract,        dio_copy_matrix, dio_apply_bound_first};
    for (int k = 0; k < DIO_LENGTH(operations); k++)
        if (operation == operations[k])
            return !call->transpose_C;
    return operation == dio_assign && assigns_all(call);
}

static bool gives_vector(const dio_call *call, dio_call_handler *operation)
{
    return (operation == dio_multiply || operation == dio_reduce_rows) &&
           dio_object_columns(call->C) == 1 && !dio_is_spread(call->mask) &&
           !dio_is_spread(call->transpose_C ? call->A : call->B);
}

static GrB_Info run(const dio_call *call, dio_call_handler *operation, bool spread)
{
    /* A rank that is alone has nobody to tell its counts to, so its vector calls may be fused. */
    dio_call fusible = *call;
    fusible.fusible = dio_is_alone();
    if (!spread)
        return dio_run_alike(&fusible, operation);
    DIO_CHECK(dio_begin_collective(call->name));
    if (operation == dio_reduce_to_scalar)
        return dio_spread_reduce_to_scalar(call);
    if (gives_vector(call, operation))
        return dio_run_to_vector(&fusible, operation);
    if (works_on_blocks(call, operation))
        return dio_run_on_blocks(call, operation);
    return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                    "an operand is a spread matrix, which this call cannot take");
}

static GrB_Info reduce_to_value(void *result, const dio_type *type, const dio_call *call)
{
    if (!call->A->spread)
        return dio_reduce_alike(result, type, call);
    DIO_CHECK(dio_begin_collective(call->name));
    return dio_spread_reduce_to_value(result, type, call);
}

/* Ends a constructor. */
static GrB_Info hand_over(dio_object **handle, dio_object *A, GrB_Info info)
{
    if (info == GrB_SUCCESS)
        *handle = A;
    else
        dio_object_free(A);
    return info;
}

static GrB_Info duplicate(dio_object **handle, dio_object *A)
{
    GrB_Info info = GrB_SUCCESS;
    dio_object *C = NULL;
    dio_spread *copy = NULL;
    DIO_CHECK(dio_begin_collective("GrB_Matrix_dup"));
    DIO_TRY(dio_duplicate(&C, A));
    DIO_TRY(dio_spread_new(&copy));
    DIO_TRY(dio_twin(&copy->block, dio_local(A)));
    memcpy(copy->bounds, A->spread->bounds, (dio_job.size + 1) * sizeof(int64_t));

cleanup:
    return hand_over(handle, C, dio_commit_spread(C, copy, info));
}

static GrB_Info get_element(void *value, const dio_type *type, dio_object *A, GrB_Index i,
                            GrB_Index j)
{
    DIO_CHECK(dio_begin_collective("GrB_Matrix_extractElement"));
    return dio_spread_get(value, type, A, i, j);
}

static GrB_Info write_file(const char *path, const DxB_Graph *graph, const DxB_FileOptions *options,
                           bool is_graph)
{
    DIO_CHECK(dio_begin_collective("DxB_Matrix_write"));
    return dio_spread_write(path, graph, options, is_graph);
}

/* ---- The job ---- */

/* If another GraphBLAS library comes first among the program's, its calls go there. So does
 * DxB_error, so no message could reach it. */
static GrB_Info require_one_library(void)
{
    Dl_info theirs, ours;
    const void *first = dlsym(RTLD_DEFAULT, "GrB_Matrix_new");
    const bool is_shadowed = first && dladdr(first, &theirs) && dladdr(&dio_job, &ours) &&
                             theirs.dli_fbase != ours.dli_fbase;
    return is_shadowed ? GrB_INVALID_VALUE : GrB_SUCCESS;
}

GrB_Info DxB_MPI_init(MPI_Comm communicator)
{
    static const dio_collective_calls calls = {run, reduce_to_value, duplicate, get_element,
                                               write_file};
    GrB_Info info = require_one_library();
    info = info == GrB_SUCCESS ? dio_join(communicator) : info;
    if (info == GrB_SUCCESS)
        dio_collectives = &calls;
    return dio_report(NULL, __func__, info);
}

GrB_Info DxB_MPI_finalize(void)
{
    return dio_report(NULL, __func__, dio_leave());
}

GrB_Info DxB_MPI_Counter_get(int64_t *value, DxB_MPI_Counter counter)
{
    DIO_CHECK(dio_require_pointer(value, "the output"));
    if ((unsigned)counter >= DIO_LENGTH(dio_job.counters))
        return DIO_FAIL(GrB_INVALID_VALUE, "there is no counter %d", (int)counter);
    *value = dio_job.counters[counter];
    return GrB_SUCCESS;
}

/* ---- Constructors. A rank whose own arguments are at fault tells the others. ---- */

static GrB_Info check_build(GrB_Matrix C, const GrB_Index *rows, const GrB_Index *columns,
                            const void *values, GrB_Type type, GrB_Index count, GrB_BinaryOp dup)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_whole_or_spread(C, "the output"));
    DIO_CHECK(dio_require_writable(C));
    DIO_CHECK(dio_require(type, DIO_TYPE, "the type"));
    if (dup != GxB_IGNORE_DUP)
        DIO_CHECK(dio_allow(dup, DIO_BINARY_OP, "the operator for duplicates"));
    if (count > (GrB_Index)DIO_MAX_DIMENSION || rows == GrB_ALL || columns == GrB_ALL)
        return DIO_FAIL(GrB_INVALID_VALUE, "a list is GrB_ALL, or has more than 2^60 items");
    if (count > 0 && (!rows || !columns || !values))
        return DIO_FAIL(GrB_NULL_POINTER, "the list of rows, columns or values is null");
    return GrB_SUCCESS;
}

GrB_Info DxB_Matrix_build_spread(GrB_Matrix C, const GrB_Index *rows, const GrB_Index *columns,
                                 const void *values, GrB_Type type, GrB_Index count,
                                 GrB_BinaryOp dup)
{
    DIO_CHECK(dio_report(C, __func__, dio_begin_collective(__func__)));
    const GrB_Info info = check_build(C, rows, columns, values, type, count, dup);
    if (info != GrB_SUCCESS)
        return dio_report(C, __func__, dio_conclude(info, 0));
    const dio_operator keep_last = dio_copying_operator(DIO_SECOND, C->stored.type);
    const dio_call call = {__func__,
                           C,
                           .op = dup == GxB_IGNORE_DUP ? &keep_last : dup,
                           .x.value = {type, values},
                           .rows = {DIO_LISTED_INDICES, (int64_t)count, .array = rows},
                           .columns = {DIO_LISTED_INDICES, (int64_t)count, .array = columns}};
    return dio_report(C, __func__, dio_spread_build(&call, (int64_t)count));
}

static GrB_Info read_file(DxB_Graph *graph, const char *path, const DxB_FileOptions *options,
                          bool is_graph, GrB_Info info)
{
    static const DxB_FileOptions default_options;
    options = options ? options : &default_options;
    DIO_CHECK(dio_begin_collective(is_graph ? "DxB_Graph_read_spread" : "DxB_Matrix_read_spread"));
    info = info == GrB_SUCCESS ? dio_check_file_options(path, options) : info;
    return info == GrB_SUCCESS ? dio_spread_read(graph, path, options, is_graph)
                               : dio_conclude(info, 0);
}

GrB_Info DxB_Matrix_read_spread(GrB_Matrix *A, DxB_FileFacts *facts, const char *path,
                                const DxB_FileOptions *options)
{
    DxB_Graph graph;
    DIO_CHECK(read_file(&graph, path, options, false, dio_begin_new(A, "the matrix's handle")));
    *A = graph.A;
    if (facts)
        *facts = graph.facts;
    return GrB_SUCCESS;
}

GrB_Info DxB_Graph_read_spread(DxB_Graph *graph, const char *path, const DxB_FileOptions *options)
{
    if (graph)
        *graph = (DxB_Graph){0};
    return read_file(graph, path, options, true, dio_require_pointer(graph, "the graph"));
}

GrB_Info DxB_Matrix_random_spread(GrB_Matrix *handle, GrB_Type type,
                                  const DxB_RandomOptions *options)
{
    dio_object *A = NULL;
    GrB_Info info = dio_begin_new(handle, "the matrix's handle");
    DIO_CHECK(dio_begin_collective(__func__));
    info = info == GrB_SUCCESS ? dio_check_random(handle, type, options) : info;
    info = info == GrB_SUCCESS ? dio_spread_random(&A, type, options) : dio_conclude(info, 0);
    return hand_over(handle, A, info);
}

GrB_Info DxB_Matrix_block(GrB_Matrix *block, GrB_Index *first_row, GrB_Index *end_row, GrB_Matrix A)
{
    DIO_CHECK(dio_begin_new(block, "the block's handle"));
    DIO_CHECK(dio_require_whole_or_spread(A, "the matrix"));
    if (!A->spread)
        return GrB_NO_VALUE;
    if (dio_job.size == 0)
        return dio_begin_collective(__func__);
    DIO_CHECK(dio_duplicate(block, dio_local(A)));
    if (first_row)
        *first_row = (GrB_Index)A->spread->bounds[dio_job.rank];
    if (end_row)
        *end_row = (GrB_Index)A->spread->bounds[dio_job.rank + 1];
    return GrB_SUCCESS;
}
