/* How the items of an array change as it is copied, such as indices that widen. */
#ifndef DIO_CORE_CONVERSION_H
#define DIO_CORE_CONVERSION_H

#include "core/error.h"

typedef struct dio_conversion dio_conversion;
struct dio_conversion {
    size_t target_size, source_size; /* of an item */
    /* Called by several threads at once, each on its own part. Null for a plain copy. */
    void (*run)(dio_conversion *conversion, void *target, const void *source, int64_t count);
};

static inline dio_conversion dio_plain_copy(size_t size)
{
    return (dio_conversion){size, size, NULL};
}

/* Between integers of 32 and 64 bits, each of which fits its new place. */
dio_conversion dio_integer_conversion(bool narrow_target, bool narrow_source);

/* From 64 bits to 32, for a client's indices, which may be anything. */
typedef struct {
    dio_conversion conversion;
    _Atomic bool overflowed; /* some index was above INT32_MAX */
} dio_narrowing;

dio_narrowing dio_checked_narrowing(void);

/* Between host arrays, on as many threads as the size repays. */
void dio_convert(void *target, const void *source, int64_t count, dio_conversion *conversion);

#endif
