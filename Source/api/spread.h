/* What the library knows of a matrix that is spread over the ranks of an MPI job. Source/spread,
 * which only libdioid_mpi holds, makes such matrices and computes on them.
 *
 * The client's object has the kind DIO_SPREAD, and its own storage is empty but has the whole
 * matrix's type and size. Every check for DIO_OBJECT refuses it, so an entry point handles a spread
 * matrix only where it says so. */
#ifndef DIO_API_SPREAD_H
#define DIO_API_SPREAD_H

#include "dioid.h"
#include "record/call.h"

typedef GrB_Info dio_call_handler(const dio_call *call);

/* Each stands in for the function of record/operations.h or io/files.h that has its arguments. */
typedef struct {
    /* These two get every call, and `spread` tells whether an operand is. */
    GrB_Info (*run)(const dio_call *call, dio_call_handler *operation, bool spread);
    GrB_Info (*reduce_to_value)(void *result, const dio_type *type, const dio_call *call);

    GrB_Info (*duplicate)(dio_object **C, dio_object *A);
    GrB_Info (*get_element)(void *value, const dio_type *type, dio_object *A, GrB_Index i,
                            GrB_Index j);
    GrB_Info (*write)(const char *path, const DxB_Graph *graph, const DxB_FileOptions *options,
                      bool is_graph);
} dio_collective_calls;

/* Null until the process has joined a job. */
extern const dio_collective_calls *dio_collectives;

/* Accepts any handle, and null. */
static inline bool dio_is_spread(const void *handle)
{
    return handle && ((const dio_handle *)handle)->kind == DIO_SPREAD;
}

/* dio_require for an object that may be spread. */
static inline GrB_Info dio_require_whole_or_spread(const dio_object *A, const char *role)
{
    return dio_is_spread(A) ? GrB_SUCCESS : dio_require(A, DIO_OBJECT, role);
}

/* The checks that the constructors of spread matrices share with those of whole ones. */
GrB_Info dio_check_file_options(const char *path, const DxB_FileOptions *options);
GrB_Info dio_check_random(const void *output, GrB_Type type, const DxB_RandomOptions *options);

#endif
