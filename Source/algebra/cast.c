/* Casts between the built-in types: C's, except that a floating value saturates an integer. */
#include "algebra/operator.h"
#include "algebra/tables.h"
#include "algebra/vocabulary.h"
#include "core/compiler.h"

#define CONVERT(To, x) (To)(x)
#define SATURATE(To, x) DIO_SATURATE(To, (double)(x))

#define CASE(TO, To, convert)                           \
    case DIO_##TO:                                      \
        for (int64_t k = 0; k < count; k++)             \
            ((To *)target)[k] = convert(To, source[k]); \
        break;

/* A list of types cannot be expanded inside itself, so the outer one is written out below. */
#define DEFINE_CASTS(FROM, to_integer)                                                 \
    DIO_VECTORISED static void cast_##FROM(void *restrict target, dio_type_code to,    \
                                           const void *restrict values, int64_t count) \
    {                                                                                  \
        const dio_c_##FROM *source = values;                                           \
        switch (to) {                                                                  \
            CASE(BOOL, bool, CONVERT)                                                  \
            DIO_INTEGER_TYPES(CASE, to_integer)                                        \
            DIO_FLOAT_TYPES(CASE, CONVERT)                                             \
            DIO_COMPLEX_TYPES(CASE, CONVERT)                                           \
        case DIO_USER_TYPE:                                                            \
            break;                                                                     \
        }                                                                              \
    }
DEFINE_CASTS(BOOL, CONVERT)
DEFINE_CASTS(INT8, CONVERT)
DEFINE_CASTS(INT16, CONVERT)
DEFINE_CASTS(INT32, CONVERT)
DEFINE_CASTS(INT64, CONVERT)
DEFINE_CASTS(UINT8, CONVERT)
DEFINE_CASTS(UINT16, CONVERT)
DEFINE_CASTS(UINT32, CONVERT)
DEFINE_CASTS(UINT64, CONVERT)
DEFINE_CASTS(FP32, SATURATE)
DEFINE_CASTS(FP64, SATURATE)
DEFINE_CASTS(FC32, SATURATE)
DEFINE_CASTS(FC64, SATURATE)

#define CASTS_FROM(FROM, ...) cast_##FROM,
static void (*const casts[])(void *, dio_type_code, const void *,
                             int64_t) = {DIO_TYPES(CASTS_FROM, )};

void dio_cast(void *target, const dio_type *to, const void *source, const dio_type *from,
              int64_t count)
{
    if (to != from)
        casts[from->code](target, to->code, source, count);
    else if (count > 0)
        memcpy(target, source, count * to->size);
}
