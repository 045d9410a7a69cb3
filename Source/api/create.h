/* Making an object from a client's arguments. */
#ifndef DIO_API_CREATE_H
#define DIO_API_CREATE_H

#include "api/entry.h"
#include "record/check.h"

static inline GrB_Info dio_create(dio_object **object, GrB_Type type, GrB_Index row_count,
                                  GrB_Index column_count)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require(type, DIO_TYPE, "the type"));
    DIO_CHECK(dio_check_dimensions((int64_t)row_count, (int64_t)column_count));
    return dio_object_new(object, type, (int64_t)row_count, (int64_t)column_count);
}

#endif
