/* Axes, selections and dense arrays, and the memory that holds them. */
#include "model/model.h"

#include <stdlib.h>

typedef struct block {
    struct block *previous;
    max_align_t bytes[];
} block;

static block *latest;

void *model_allocate(int64_t count, size_t size)
{
    block *next = calloc(1, sizeof *next + count * size);
    if (!next)
        abort();
    next->previous = latest;
    latest = next;
    return next->bytes;
}

void model_release(void)
{
    while (latest) {
        block *previous = latest->previous;
        free(latest);
        latest = previous;
    }
}

static const int64_t *counting(int64_t count)
{
    int64_t *numbers = model_allocate(count, sizeof *numbers);
    for (int64_t k = 0; k < count; k++)
        numbers[k] = k;
    return numbers;
}

axis plain_axis(int64_t size)
{
    return (axis){size, size, counting(size)};
}

static int compare_indices(const void *left, const void *right)
{
    const int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

axis axis_of(int64_t size, int64_t *indices, int64_t count)
{
    qsort(indices, count, sizeof *indices, compare_indices);
    int64_t distinct = 0;
    for (int64_t k = 0; k < count; k++)
        if (k == 0 || indices[k] != indices[distinct - 1])
            indices[distinct++] = indices[k];
    return (axis){size, distinct, indices};
}

int64_t position_of(axis along, int64_t index)
{
    const int64_t *found =
        bsearch(&index, along.indices, along.count, sizeof index, compare_indices);
    return found ? found - along.indices : -1;
}

dense dense_new(type_code type, axis rows, axis columns)
{
    return (dense){type, rows, columns, model_allocate(rows.count * columns.count, sizeof(value))};
}

int64_t entry_count(dense A)
{
    int64_t count = 0;
    FOR_EACH_PLACE (A, i, j)
        count += at(A, i, j)->type != ABSENT;
    return count;
}

selection select_all(axis from)
{
    return (selection){from, counting(from.count)};
}

selection select_positions(const int64_t *positions, int64_t count)
{
    return (selection){plain_axis(count), positions};
}

selection select_range(axis from, int64_t start, int64_t step, int64_t count)
{
    int64_t *indices = model_allocate(from.count, sizeof *indices);
    int64_t *source = model_allocate(from.count, sizeof *source);
    int64_t found = 0;
    for (int64_t k = 0; k < from.count; k++) {
        const int64_t position = step > 0 ? k : from.count - 1 - k;
        const int64_t offset = from.indices[position] - start;
        if (offset % step == 0 && offset / step >= 0 && offset / step < count) {
            indices[found] = offset / step;
            source[found++] = position;
        }
    }
    return (selection){{count, found, indices}, source};
}
