/* Monoids on any operator, and what is known of their algebra. */
#include "algebra/monoid.h"

#include "core/memory.h"

#include <stdalign.h>

/* The folds call a client's function themselves if a value is no larger than this. Going through
 * its operator's loop for each single value takes several times as long. */
enum { SMALL_VALUE = 128 };

/* That function, or null. It need not expect z to be one of its operands. */
static GxB_binary_function direct_function(const dio_monoid *monoid)
{
    const dio_user_function *user = monoid->op->user;
    return user && user->signature == DIO_BINARY_OP && monoid->op->z_type->size <= SMALL_VALUE
               ? (GxB_binary_function)user->function
               : NULL;
}

static void add(const dio_monoid *monoid, void *sum, const void *value)
{
    monoid->op->loop(monoid->op, &(dio_batch){.count = 1, .z = sum, .x = sum, .y = value});
}

/* sum = first + values[0] + ... Each partial sum is read where the function wrote it. */
static inline void fold_directly(const dio_monoid *monoid, GxB_binary_function f, void *sum,
                                 const void *first, const char *values, int64_t count)
{
    const size_t size = monoid->op->z_type->size;
    const void *terminal = monoid->terminal, *partial = first;
    if (monoid->op->user->fold && !terminal) {
        monoid->op->user->fold(sum, first, values, count);
        return;
    }
    alignas(max_align_t) char partials[2][SMALL_VALUE];
    for (int64_t k = 0; k < count && !(terminal && memcmp(partial, terminal, size) == 0); k++) {
        f(partials[k & 1], partial, values + k * size);
        partial = partials[k & 1];
    }
    if (partial != sum)
        dio_copy_value(sum, partial, size);
}

static void fold(const dio_monoid *monoid, void *sum, const void *values, int64_t count)
{
    const size_t size = monoid->op->z_type->size;
    const GxB_binary_function f = direct_function(monoid);
    if (f) {
        fold_directly(monoid, f, sum, sum, values, count);
        return;
    }
    for (int64_t k = 0; k < count && !dio_monoid_is_terminal(monoid, sum); k++)
        add(monoid, sum, (const char *)values + k * size);
}

static void fold_segments(const dio_monoid *monoid, void *sums, const void *values,
                          const int32_t *starts, int64_t segment_count)
{
    const size_t size = monoid->op->z_type->size;
    const GxB_binary_function f = direct_function(monoid);
    for (int64_t s = 0; s < segment_count; s++) {
        const char *first = (const char *)values + starts[s] * size;
        const int64_t others = starts[s + 1] - starts[s] - 1;
        void *sum = (char *)sums + s * size;
        if (f)
            fold_directly(monoid, f, sum, first, first + size, others);
        else
            fold(monoid, memmove(sum, first, size), first + size, others);
    }
}

static void fold_rows(const dio_monoid *monoid, void *sums, const void *values, int64_t row_count,
                      int64_t width)
{
    const dio_operator *op = monoid->op;
    for (int64_t row = 0; row < row_count; row++)
        op->loop(op, &(dio_batch){.count = width,
                                  .z = sums,
                                  .x = sums,
                                  .y = (const char *)values + row * width * op->z_type->size});
}

static void fold_scattered(const dio_monoid *monoid, void *sums, const int64_t *places,
                           const void *values, int64_t count)
{
    const size_t size = monoid->op->z_type->size;
    const GxB_binary_function f = direct_function(monoid);
    for (int64_t k = 0; k < count; k++) {
        char *sum = (char *)sums + places[k] * size;
        const char *value = (const char *)values + k * size;
        alignas(max_align_t) char result[SMALL_VALUE];
        if (f) {
            f(result, sum, value);
            dio_copy_value(sum, result, size);
        } else {
            add(monoid, sum, value);
        }
    }
}

dio_monoid dio_monoid_on(const dio_operator *op, const void *identity, const void *terminal)
{
    const dio_monoid *built_in = dio_monoid_of(op);
    dio_monoid monoid = {.fold = fold,
                         .fold_segments = fold_segments,
                         .fold_rows = fold_rows,
                         .fold_scattered = fold_scattered};
    if (built_in)
        monoid = *built_in;
    if (!monoid.terminal)
        monoid.terminal = terminal;
    monoid.handle = (dio_handle){.kind = DIO_MONOID};
    monoid.op = op;
    monoid.identity = identity;

    /* One that only restates a built-in monoid shares its compiled kernels. */
    if (!built_in || monoid.terminal != built_in->terminal ||
        memcmp(identity, built_in->identity, op->z_type->size) != 0)
        monoid.serial = DIO_OPERATOR_SERIAL(DIO_USER_OPERATOR, dio_new_serial());
    return monoid;
}

const dio_monoid *dio_monoid_of(const dio_operator *op)
{
    if (op->opcode > DIO_BXNOR || op->x_type != op->z_type || op->z_type->code == DIO_USER_TYPE)
        return NULL;
    const dio_monoid *monoid = &dio_monoids[op->opcode][op->z_type->code];
    return monoid->op ? monoid : NULL;
}

bool dio_monoid_is_idempotent(const dio_monoid *monoid)
{
    switch (monoid->op->opcode) {
    case DIO_ANY:
    case DIO_MIN:
    case DIO_MAX:
    case DIO_BOR:
    case DIO_BAND:
        return true;
    case DIO_LOR:
    case DIO_LAND:
        return monoid->op->z_type->code == DIO_BOOL;
    default:
        return false;
    }
}

bool dio_monoid_is_terminal(const dio_monoid *monoid, const void *sum)
{
    return monoid->op->opcode == DIO_ANY ||
           (monoid->terminal && memcmp(sum, monoid->terminal, monoid->op->z_type->size) == 0);
}
