/* What every object that a client holds begins with. */
#ifndef DIO_CORE_HANDLE_H
#define DIO_CORE_HANDLE_H

#include "core/arena.h"

/* Far from small numbers, so that stray memory is unlikely to pass for an object. */
typedef enum {
    DIO_FREED = 0x44696f00,
    DIO_TYPE,
    DIO_UNARY_OP,
    DIO_BINARY_OP,
    DIO_INDEX_UNARY_OP,
    DIO_INDEX_BINARY_OP,
    DIO_SELECT_OP,
    DIO_MONOID,
    DIO_SEMIRING,
    DIO_DESCRIPTOR,
    DIO_CONTEXT,
    DIO_OBJECT, /* a matrix, vector or scalar: clients cast freely between the three */
    DIO_SPREAD  /* a matrix of which this process has a part; see api/spread.h */
} dio_kind;

typedef struct {
    dio_kind kind;
    bool built_in;    /* static, so never written or freed */
    uint8_t arena;    /* of the block that it begins */
    const char *name; /* GrB_NAME, or null; owned unless built in */
    char *error;      /* the GrB_error text, or null */
} dio_handle;

/* The error for an argument that dio_require does not pass. */
GrB_Info dio_refuse(const dio_handle *handle, dio_kind kind, const char *role)
    __attribute__((cold));

/* Checks that the argument called `role` is a live object of that kind: GrB_NULL_POINTER or
 * GrB_UNINITIALIZED_OBJECT if not. */
static inline GrB_Info dio_require(const void *object, dio_kind kind, const char *role)
{
    const dio_handle *handle = object;
    if (handle && handle->kind == kind)
        return GrB_SUCCESS;
    const GrB_Info info = dio_refuse(handle, kind, role);
    DIO_INVARIANT(info != GrB_SUCCESS);
    return info;
}

/* The same, but null passes. */
static inline GrB_Info dio_allow(const void *object, dio_kind kind, const char *role)
{
    return object ? dio_require(object, kind, role) : GrB_SUCCESS;
}

/* Ends the entry point `call`: a failure's text is left on `object`, if that is a live object of
 * the client's, and success clears it. Returns `info`. */
GrB_Info dio_report(void *object, const char *call, GrB_Info info);

/* The block of a new object, in the current header arena, or null. It begins with dio_handle_of. */
void *dio_handle_allocate(size_t size);

static inline dio_handle dio_handle_of(dio_kind kind)
{
    return (dio_handle){.kind = kind, .arena = dio_current_arenas().header};
}

/* Frees the name, the error text and the block. */
void dio_handle_free(dio_handle *handle);

#endif
