/* From a client's arguments to a checked dio_call. */
#ifndef DIO_API_CALL_H
#define DIO_API_CALL_H

#include "api/forms.h"

#include "api/create.h"
#include "api/descriptor.h"
#include "api/spread.h"

/* A call while its arguments are gathered. The first fault is kept in `info`, and later steps then
 * do nothing, so an entry point lists its arguments and tests nothing. */
typedef struct {
    dio_call call;
    const dio_descriptor *descriptor;
    GrB_Info info;
    /* Whether C, the mask, A and B may be spread, and whether one is. */
    bool takes_spread, is_spread;
} dio_request;

/* A descriptor's transposes apply to matrices alone. */
typedef enum { DIO_MATRIX, DIO_VECTOR } dio_rank;

/* Begins a call that writes back through a mask and an accumulator. It takes spread matrices, so it
 * must end in dio_request_run. */
void dio_request_begin(dio_request *request, const char *name, GrB_Matrix C, GrB_Matrix mask,
                       GrB_BinaryOp accumulator, GrB_Descriptor descriptor);
/* Begins one that has no mask, so the descriptor's mask settings mean nothing. If C is an object,
 * it must be writable, and receives the error text. */
void dio_request_begin_unmasked(dio_request *request, const char *name, GrB_Matrix C,
                                GrB_Descriptor descriptor);

/* These return whether the request is still sound. */
bool dio_request_require(dio_request *request, const void *handle, dio_kind kind, const char *role);
bool dio_request_allow(dio_request *request, const void *handle, dio_kind kind, const char *role);
bool dio_request_pointer(dio_request *request, const void *pointer, const char *role);

/* For a further output, which may be null, once it has been found to be an object. */
static inline void dio_request_writable(dio_request *request, const dio_object *output)
{
    if (request->info == GrB_SUCCESS)
        request->info = dio_require_writable(output);
}

void dio_request_A(dio_request *request, GrB_Matrix A, dio_rank rank);
void dio_request_B(dio_request *request, GrB_Matrix B, dio_rank rank);
void dio_request_x(dio_request *request, dio_scalar x);
void dio_request_y(dio_request *request, dio_scalar y);
/* An operator of that kind; a monoid, which gives its operator too; or a semiring, which gives its
 * monoid and its multiplier. */
void dio_request_algebra(dio_request *request, const void *algebra, dio_kind kind);

/* Index lists as they come, for dio_request_indices to decode. */
static inline dio_indices dio_index_array(const GrB_Index *array, GrB_Index count)
{
    return (dio_indices){.kind = DIO_LISTED_INDICES, .array = array, .count = (int64_t)count};
}

static inline dio_indices dio_index_vector(GrB_Vector vector)
{
    return (dio_indices){.kind = vector ? DIO_VECTOR_VALUES : DIO_ALL_INDICES, .vector = vector};
}

static inline dio_indices dio_all_indices(void)
{
    return (dio_indices){.kind = DIO_ALL_INDICES};
}

static inline dio_indices dio_one_index(GrB_Index index)
{
    return (dio_indices){
        .kind = DIO_RANGED_INDICES, .start = (int64_t)index, .count = 1, .step = 1};
}

/* Of a list that has not been decoded. */
static inline bool dio_is_one_index(dio_indices list)
{
    return list.kind == DIO_RANGED_INDICES;
}

/* Checks the one "row" or "column" that a sound request works on. */
void dio_request_line(dio_request *request, const char *role, dio_indices line, int64_t limit);
void dio_request_indices(dio_request *request, dio_indices rows, dio_indices columns);

/* Runs the operation if the request is sound, and ends the entry point. */
GrB_Info dio_request_run(dio_request *request, dio_call_handler *operation);

/* Ends the entry point with the request's `info`. */
static inline GrB_Info dio_request_end(const dio_request *request)
{
    return dio_report(request->call.C, request->call.name, request->info);
}

/* Makes the count and the values of A->stored current. Unlike dio_finish, it leaves arrays that
 * were just packed as they are. */
static inline GrB_Info dio_merge_pending(dio_object *A)
{
    return A->pending.count > 0 ? dio_finish(A) : dio_settle(A);
}

#endif
