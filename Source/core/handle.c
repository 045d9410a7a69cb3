/* Checking handles, and leaving error texts on them. */
#include "core/handle.h"

#include "core/memory.h"
#include "core/text.h"

static bool is_alive(const dio_handle *handle)
{
    return handle->kind > DIO_FREED && handle->kind <= DIO_SPREAD;
}

static const char *kind_name(dio_kind kind)
{
    static const char *const names[] = {"a type",
                                        "a unary operator",
                                        "a binary operator",
                                        "an index-unary operator",
                                        "an index-binary operator",
                                        "a select operator",
                                        "a monoid",
                                        "a semiring",
                                        "a descriptor",
                                        "a context",
                                        "a matrix, vector or scalar",
                                        "a spread matrix"};
    return names[kind - DIO_TYPE];
}

GrB_Info dio_refuse(const dio_handle *handle, dio_kind kind, const char *role)
{
    if (!handle)
        return DIO_FAIL(GrB_NULL_POINTER, "%s is null", role);
    if (handle->kind == DIO_SPREAD && kind == DIO_OBJECT)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED, "%s is a spread matrix, which this call cannot take",
                        role);
    if (is_alive(handle))
        return DIO_FAIL(GrB_UNINITIALIZED_OBJECT, "%s is %s, not %s", role, kind_name(handle->kind),
                        kind_name(kind));
    return DIO_FAIL(GrB_UNINITIALIZED_OBJECT, "%s was never created, or has been freed", role);
}

GrB_Info dio_report(void *object, const char *call, GrB_Info info)
{
    dio_handle *handle = object;
    if (info < GrB_SUCCESS)
        dio_error_set("%s: %s: %s", call, dio_info_name(info), dio_error_text());
    if (!handle || !is_alive(handle) || handle->built_in)
        return info;
    if (handle->error) {
        dio_free(handle->error);
        handle->error = NULL;
    }
    /* The text is a courtesy, not worth asking for memory that has just run out. */
    if (info < GrB_SUCCESS && info != GrB_OUT_OF_MEMORY)
        dio_string_set(&handle->error, dio_error_text());
    return info;
}

void *dio_handle_allocate(size_t size)
{
    return dio_malloc_in(dio_current_arenas().header, 1, size);
}

void dio_handle_free(dio_handle *handle)
{
    const int arena = handle->arena;
    dio_free(handle->name);
    dio_free(handle->error);
    *handle = (dio_handle){.kind = DIO_FREED};
    dio_free_in(arena, handle);
}
