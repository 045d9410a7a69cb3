/* Holding the entries of a file, and completing them. */
#include "io/tuples.h"

#include "core/memory.h"
#include "cpu/support/tasks.h"

GrB_Info dio_tuples_reserve(dio_tuples *tuples, const dio_layout *layout, int64_t capacity)
{
    if (capacity <= tuples->capacity)
        return GrB_SUCCESS;
    for (int axis = 0; axis < 2; axis++) {
        GrB_Index *indices =
            dio_realloc(tuples->indices[axis], tuples->capacity, capacity, sizeof *indices);
        DIO_CHECK(dio_allocated(indices));
        tuples->indices[axis] = indices;
    }
    if (layout->value_field != DIO_NO_FIELD) {
        char *values = dio_realloc(tuples->values, tuples->capacity, capacity, layout->type->size);
        DIO_CHECK(dio_allocated(values));
        tuples->values = values;
    }
    tuples->capacity = capacity;
    return GrB_SUCCESS;
}

void dio_tuples_release(dio_tuples *tuples)
{
    dio_free(tuples->indices[0]);
    dio_free(tuples->indices[1]);
    dio_free(tuples->values);
}

/* An array has every entry, so a skew-symmetric one gains the zeros of its diagonal. */
static GrB_Info place_array(dio_tuples *tuples, const dio_layout *layout)
{
    const bool skew = layout->symmetry == DIO_SKEW_SYMMETRIC;
    const int64_t zeros = skew ? layout->size[0] : 0;
    DIO_CHECK(dio_tuples_reserve(tuples, layout, tuples->count + zeros));

    for (int64_t j = 0, k = 0; k < tuples->count; j++)
        for (int64_t i = layout->symmetry == DIO_GENERAL ? 0 : j + skew; i < layout->size[0]; i++) {
            tuples->indices[0][k] = i;
            tuples->indices[1][k++] = j;
        }
    for (int64_t i = 0; i < zeros; i++, tuples->count++) {
        tuples->indices[0][tuples->count] = tuples->indices[1][tuples->count] = i;
        memset(tuples->values + tuples->count * layout->type->size, 0, layout->type->size);
    }
    return GrB_SUCCESS;
}

static void mirror_value(void *image, const void *value, const dio_layout *layout)
{
    const bool skew = layout->symmetry == DIO_SKEW_SYMMETRIC;
    switch (layout->type->code) {
#define MIRROR(NAME, T, conjugate)                                                      \
    case DIO_##NAME: {                                                                  \
        const T x = *(const T *)value;                                                  \
        *(T *)image = skew ? -x : layout->symmetry == DIO_HERMITIAN ? conjugate(x) : x; \
        break;                                                                          \
    }
        DIO_INTEGER_TYPES(MIRROR, )
        DIO_FLOAT_TYPES(MIRROR, )
        MIRROR(FC32, GxB_FC32_t, conjf)
        MIRROR(FC64, GxB_FC64_t, conj)
    default:
        *(bool *)image = *(const bool *)value;
    }
}

typedef struct {
    dio_tuples *tuples;
    const dio_layout *layout;
    int64_t images[DIO_MAX_TASKS + 1]; /* of each share; then of those before it */
} mirror_job;

static void count_images(void *context, dio_task task)
{
    mirror_job *job = context;
    int64_t count = 0;
    for (int64_t k = task.begin; k < task.end; k++)
        count += job->tuples->indices[0][k] != job->tuples->indices[1][k];
    job->images[task.number] = count;
}

static void write_images(void *context, dio_task task)
{
    const mirror_job *job = context;
    GrB_Index *rows = job->tuples->indices[0], *columns = job->tuples->indices[1];
    char *values = job->tuples->values;
    const size_t size = job->layout->type->size;
    int64_t image = job->tuples->count + job->images[task.number];
    for (int64_t k = task.begin; k < task.end; k++) {
        if (rows[k] == columns[k])
            continue;
        rows[image] = columns[k];
        columns[image] = rows[k];
        if (values)
            mirror_value(values + image * size, values + k * size, job->layout);
        image++;
    }
}

GrB_Info dio_tuples_complete(dio_tuples *tuples, const dio_layout *layout)
{
    if (layout->index_fields[0] == DIO_NO_FIELD)
        DIO_CHECK(place_array(tuples, layout));
    if (layout->symmetry == DIO_GENERAL)
        return GrB_SUCCESS;

    mirror_job job = {.tuples = tuples, .layout = layout};
    const dio_tasks tasks = dio_tasks_for(tuples->count, (double)tuples->count);
    dio_run_tasks(tasks, count_images, &job);
    const int64_t total = tuples->count + dio_prefix_sum(job.images, tasks.count);
    DIO_CHECK(dio_tuples_reserve(tuples, layout, total));
    dio_run_tasks(tasks, write_images, &job);
    tuples->count = total;
    return GrB_SUCCESS;
}
