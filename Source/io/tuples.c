/* Holding the entries of a file, and completing them. */
#include "io/tuples.h"

#include "core/memory.h"
#include "cpu/support/tasks.h"

/* Large blocks grow in place, and their spare pages cost nothing until they are touched. */
GrB_Info dio_tuples_reserve(dio_tuples *tuples, const dio_layout *layout, int64_t capacity)
{
    if (capacity <= tuples->capacity)
        return GrB_SUCCESS;
    const int64_t old = tuples->capacity;
    capacity = dio_max(capacity, 2 * old);
    for (int axis = 0; axis < 2; axis++)
        DIO_CHECK(dio_resize_array((void *)&tuples->keys[axis], old, capacity, sizeof(dio_key)));
    if (!tuples->skips_values && (layout->value_field != DIO_NO_FIELD || layout->attribute[0]))
        DIO_CHECK(dio_resize_array((void *)&tuples->values, old, capacity, layout->type->size));
    if (layout->direction_field != DIO_NO_FIELD)
        DIO_CHECK(dio_resize_array((void *)&tuples->two_way, old, capacity, sizeof(bool)));
    tuples->capacity = capacity;
    return GrB_SUCCESS;
}

void dio_tuples_release(dio_tuples *tuples)
{
    dio_free(tuples->keys[0]);
    dio_free(tuples->keys[1]);
    dio_free(tuples->values);
    dio_free(tuples->two_way);
    dio_ids_release(&tuples->ids);
}

/* An array has every entry, so a skew-symmetric one gains the zeros of its diagonal. */
GrB_Info dio_place_array(dio_tuples *tuples, const dio_layout *layout)
{
    const bool skew = layout->symmetry == DIO_SKEW_SYMMETRIC;
    const int64_t zeros = skew ? layout->size[0] : 0;
    DIO_CHECK(dio_tuples_reserve(tuples, layout, tuples->count + zeros));

    for (int64_t j = 0, k = 0; k < tuples->count; j++)
        for (int64_t i = layout->symmetry == DIO_GENERAL ? 0 : j + skew; i < layout->size[0]; i++) {
            tuples->keys[0][k] = i;
            tuples->keys[1][k++] = j;
        }
    for (int64_t i = 0; i < zeros; i++, tuples->count++) {
        tuples->keys[0][tuples->count] = tuples->keys[1][tuples->count] = i;
        memset(tuples->values + tuples->count * layout->type->size, 0, layout->type->size);
    }
    for (int axis = 0; axis < 2 && tuples->count > 0; axis++)
        tuples->extent[axis] = layout->size[axis];
    return GrB_SUCCESS;
}

int64_t dio_drop_zeros(dio_tuples *tuples, const dio_layout *layout)
{
    const size_t size = layout->type->size;
    const int64_t count = tuples->count;
    tuples->count = 0;
    for (int64_t k = 0; k < count; k++) {
        bool nonzero;
        dio_cast(&nonzero, &dio_types[DIO_BOOL], tuples->values + k * size, layout->type, 1);
        for (int axis = 0; axis < 2; axis++)
            tuples->keys[axis][tuples->count] = tuples->keys[axis][k];
        memmove(tuples->values + tuples->count * size, tuples->values + k * size, size);
        tuples->count += nonzero;
    }
    return count - tuples->count;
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

static bool has_image(const mirror_job *job, int64_t k)
{
    const dio_tuples *tuples = job->tuples;
    return tuples->keys[0][k] != tuples->keys[1][k] &&
           (job->layout->symmetry != DIO_GENERAL || tuples->two_way[k]);
}

static void count_images(void *context, dio_task task)
{
    mirror_job *job = context;
    int64_t count = 0;
    for (int64_t k = task.begin; k < task.end; k++)
        count += has_image(job, k);
    job->images[task.number] = count;
}

static void write_images(void *context, dio_task task)
{
    const mirror_job *job = context;
    dio_key *rows = job->tuples->keys[0], *columns = job->tuples->keys[1];
    char *values = job->tuples->values;
    const size_t size = job->layout->type->size;
    int64_t image = job->tuples->count + job->images[task.number];
    for (int64_t k = task.begin; k < task.end; k++) {
        if (!has_image(job, k))
            continue;
        /* With all images on one side, both sides add their repeats in the same order. */
        const bool turns = job->layout->symmetry == DIO_SYMMETRIC && rows[k] < columns[k];
        const dio_key i = turns ? columns[k] : rows[k], j = turns ? rows[k] : columns[k];
        rows[k] = columns[image] = i;
        columns[k] = rows[image] = j;
        if (values)
            mirror_value(values + image * size, values + k * size, job->layout);
        image++;
    }
}

GrB_Info dio_add_images(dio_tuples *tuples, const dio_layout *layout)
{
    if (layout->symmetry == DIO_GENERAL && !tuples->two_way)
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
