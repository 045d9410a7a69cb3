/* Converting arrays on the host. */
#include "core/conversion.h"

#include "core/arithmetic.h"
#include "core/memory.h"
#include "core/options.h"

DIO_VECTORISED static void widen(DIO_UNUSED dio_conversion *conversion, void *restrict target,
                                 const void *restrict source, int64_t count)
{
    for (int64_t k = 0; k < count; k++)
        ((uint64_t *)target)[k] = ((const uint32_t *)source)[k];
}

/* Returns the bits that are set in any item. */
DIO_VECTORISED static uint64_t cut(uint32_t *restrict target, const uint64_t *restrict source,
                                   int64_t count)
{
    uint64_t bits = 0;
    for (int64_t k = 0; k < count; k++) {
        bits |= source[k];
        target[k] = (uint32_t)source[k];
    }
    return bits;
}

static void narrow(DIO_UNUSED dio_conversion *conversion, void *target, const void *source,
                   int64_t count)
{
    (void)cut(target, source, count);
}

static void narrow_and_check(dio_conversion *conversion, void *target, const void *source,
                             int64_t count)
{
    if (cut(target, source, count) > INT32_MAX)
        ((dio_narrowing *)conversion)->overflowed = true;
}

dio_conversion dio_integer_conversion(bool narrow_target, bool narrow_source)
{
    dio_conversion conversion = {narrow_target ? sizeof(uint32_t) : sizeof(uint64_t),
                                 narrow_source ? sizeof(uint32_t) : sizeof(uint64_t), NULL};
    if (narrow_target != narrow_source)
        conversion.run = narrow_target ? narrow : widen;
    return conversion;
}

dio_narrowing dio_checked_narrowing(void)
{
    return (dio_narrowing){.conversion = {sizeof(uint32_t), sizeof(uint64_t), narrow_and_check}};
}

void dio_convert(void *target, const void *source, int64_t count, dio_conversion *conversion)
{
    if (!conversion->run) {
        dio_copy(target, source, (size_t)count * conversion->source_size);
        return;
    }
    const int threads = dio_team_for((double)count);
    if (threads == 1) {
        conversion->run(conversion, target, source, count);
        return;
    }
#pragma omp parallel for num_threads(threads)
    for (int part = 0; part < threads; part++) {
        const int64_t begin = count * part / threads, end = count * (part + 1) / threads;
        conversion->run(conversion, (char *)target + begin * conversion->target_size,
                        (const char *)source + begin * conversion->source_size, end - begin);
    }
}
