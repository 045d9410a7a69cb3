/* The calls of a job, which dio_collectives lists. */
#ifndef DIO_SPREAD_CALLS_H
#define DIO_SPREAD_CALLS_H

#include "spread/blocks.h"

/* Whether any entry of the output may outlast the call. */
static inline bool dio_reads_output(const dio_call *call)
{
    return call->accumulator || (!call->replace && (call->mask || call->complemented));
}

/* ---- Collective calls that dio_begin_collective has begun, and that these conclude ---- */

/* matrix_calls.c: the output is a matrix. */
GrB_Info dio_run_on_blocks(const dio_call *call, dio_call_handler *operation);

/* vector_calls.c: a product with a vector, or the sums of rows; a total; an entry. */
GrB_Info dio_run_to_vector(const dio_call *call, dio_call_handler *operation);
GrB_Info dio_spread_reduce_to_scalar(const dio_call *call);
GrB_Info dio_spread_reduce_to_value(void *result, const dio_type *type, const dio_call *call);
GrB_Info dio_spread_get(void *value, const dio_type *type, dio_object *A, GrB_Index i, GrB_Index j);

/* tuples.c */
GrB_Info dio_spread_build(const dio_call *call, int64_t count);
GrB_Info dio_spread_random(dio_object **A, const dio_type *type, const DxB_RandomOptions *options);

/* read.c and write.c */
GrB_Info dio_spread_read(DxB_Graph *graph, const char *path, const DxB_FileOptions *options,
                         bool is_graph);
GrB_Info dio_spread_write(const char *path, const DxB_Graph *graph, const DxB_FileOptions *options,
                          bool is_graph);

/* ---- alike.c: calls on whole operands, which every rank makes by itself ---- */

GrB_Info dio_run_alike(const dio_call *call, dio_call_handler *operation);
GrB_Info dio_reduce_alike(void *result, const dio_type *type, const dio_call *call);
/* C<mask> accumulator= T, with those of the call. */
GrB_Info dio_write_result(dio_object *C, const dio_call *call, dio_object *T);

/* ---- tuples.c ---- */

/* One array of a list of tuples. */
typedef struct {
    const void *items;
    size_t size;
    void *block; /* the items again if they may be freed, or else null */
} dio_tuple_array;

/* Collective: chooses bounds, and gives each rank the tuples of its rows, in the order of the
 * ranks. The first array has the rows, in 32 or 64 bits. Any of size 0 is left out. */
GrB_Info dio_route_tuples(dio_tuple_array arrays[3], int64_t *count, int64_t *bounds,
                          int64_t row_count);

#endif
