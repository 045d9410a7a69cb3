/* Making an object from a client's arguments. */
#ifndef DIO_API_CREATE_H
#define DIO_API_CREATE_H

#include "api/entry.h"
#include "matrix/object.h"

#include <inttypes.h>

static inline GrB_Info dio_check_dimensions(GrB_Index row_count, GrB_Index column_count)
{
    if (row_count <= DIO_MAX_DIMENSION && column_count <= DIO_MAX_DIMENSION)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "the size %" PRIu64 " by %" PRIu64 " is above 2^60",
                    row_count, column_count);
}

static inline GrB_Info dio_create(dio_object **object, GrB_Type type, GrB_Index row_count,
                                  GrB_Index column_count)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require(type, DIO_TYPE, "the type"));
    DIO_CHECK(dio_check_dimensions(row_count, column_count));
    return dio_object_new(object, type, (int64_t)row_count, (int64_t)column_count);
}

#endif
