/* The DxB_ entry points that steer where calls run and tell what happened. */
#include "api/entry.h"
#include "core/trace.h"
#include "record/operations.h"

#include <inttypes.h>

GrB_Info DxB_error(const char **text)
{
    /* No text of its own, which would replace the one asked for. */
    if (!text)
        return GrB_NULL_POINTER;
    *text = dio_error_text();
    return GrB_SUCCESS;
}

static GrB_Info check_range(int64_t value, int64_t most, const char *option)
{
    if (value >= 0 && value <= most)
        return GrB_SUCCESS;
    return DIO_FAIL(GrB_INVALID_VALUE, "%s cannot be %" PRId64 "; it takes 0 to %" PRId64, option,
                    value, most);
}

static GrB_Info no_such_option(DxB_Option option)
{
    return DIO_FAIL(GrB_INVALID_VALUE, "there is no option %d", (int)option);
}

GrB_Info DxB_Option_set(DxB_Option option, int64_t value)
{
    DIO_CHECK(dio_require_init());
    switch (option) {
    case DxB_DEVICE:
        DIO_CHECK(check_range(value, DxB_DEVICE_GPU, "DxB_DEVICE"));
        if (value == DxB_DEVICE_GPU)
            DIO_CHECK(dio_gpu_await(NULL, NULL));
        dio_options.device = (DxB_Device)value;
        return GrB_SUCCESS;
    case DxB_DEVICE_MEMORY:
        DIO_CHECK(check_range(value, INT64_MAX, "DxB_DEVICE_MEMORY"));
        dio_options.device_memory = value;
        return GrB_SUCCESS;
    case DxB_REPEATABLE:
        DIO_CHECK(check_range(value, 1, "DxB_REPEATABLE"));
        dio_options.repeatable = value;
        return GrB_SUCCESS;
    case DxB_TRACE:
        DIO_CHECK(check_range(value, 1, "DxB_TRACE"));
        dio_options.trace = value;
        return GrB_SUCCESS;
    }
    return no_such_option(option);
}

GrB_Info DxB_Option_get(int64_t *value, DxB_Option option)
{
    const int64_t values[] = {[DxB_DEVICE] = dio_options.device,
                              [DxB_DEVICE_MEMORY] = dio_options.device_memory,
                              [DxB_REPEATABLE] = dio_options.repeatable,
                              [DxB_TRACE] = dio_options.trace};
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer(value, "the output"));
    if ((unsigned)option >= DIO_LENGTH(values))
        return no_such_option(option);
    *value = values[option];
    return GrB_SUCCESS;
}

GrB_Info DxB_Device_describe(const char **text)
{
    DIO_CHECK(dio_require_init());
    DIO_CHECK(dio_require_pointer((const void *)text, "the output"));
    const GrB_Info info = dio_gpu_await(NULL, text);
    return info == GrB_NOT_IMPLEMENTED ? GrB_NO_VALUE : info;
}

GrB_Info DxB_Counter_get(int64_t *value, DxB_Counter counter)
{
    DIO_CHECK(dio_require_pointer(value, "the output"));
    if ((unsigned)counter >= DIO_COUNTER_COUNT)
        return DIO_FAIL(GrB_INVALID_VALUE, "there is no counter %d", (int)counter);
    if (counter == DxB_DEVICE_BYTES_PEAK)
        *value = atomic_exchange(&dio_counters[counter], dio_counters[DxB_DEVICE_BYTES]);
    else
        *value = dio_counters[counter];
    return GrB_SUCCESS;
}
