/* From each rank's tuples to a spread matrix. */
#include "matrix/handles.h"

#include "spread/calls.h"

#include "cpu/support/search.h"
#include "record/check.h"
#include "run/steps/indices.h"
#include "toolbox/edges.h"
#include "toolbox/toolbox.h"

/* ---- Sending each tuple to the rank of its row ---- */

typedef struct {
    const dio_tuple_array *rows, *array;
    const int64_t *bounds;
    int64_t *next; /* for each task and rank: how many tuples it has, or where the next one goes */
    char *sorted;  /* the items that are sent; null while they are counted */
    _Atomic bool is_unordered;
    const int64_t *sent, *received; /* how many tuples, for each rank */
} routing;

static int64_t row_of_tuple(const void *rows, int64_t k)
{
    const dio_tuple_array *array = rows;
    return dio_index_load(array->items, array->size == sizeof(int64_t), k);
}

/* Tasks keep their counts a cache line apart. */
static int64_t counts_per_task(void)
{
    return dio_job.size + DIO_CACHE_LINE / (int)sizeof(int64_t);
}

static void sort_by_rank(void *context, dio_task task)
{
    routing *job = context;
    const dio_tuple_array rows = *job->rows, array = *job->array;
    const int64_t *bounds = job->bounds;
    const int size = dio_job.size;
    char *sorted = job->sorted;
    int64_t *next = job->next + task.number * counts_per_task();
    int64_t last =
        task.begin > 0 ? dio_segment_of(bounds, size, row_of_tuple(&rows, task.begin - 1)) : 0;
    bool falls = false;
    for (int64_t k = task.begin; k < task.end; k++) {
        const int64_t r = dio_segment_of(bounds, size, row_of_tuple(&rows, k)), place = next[r]++;
        falls |= r < last;
        last = r;
        if (sorted)
            dio_copy_value(sorted + place * array.size, (const char *)array.items + k * array.size,
                           array.size);
    }
    if (falls)
        job->is_unordered = true;
}

static int64_t sum_below(const int64_t *counts, int rank)
{
    int64_t sum = 0;
    for (int r = 0; r < rank; r++)
        sum += counts[r];
    return sum;
}

/* Sorts all items into a copy, and makes the array anew. */
static GrB_Info set_all_aside(dio_tuple_array *array, routing *job, dio_tasks tasks, int64_t total)
{
    job->array = array;
    DIO_CHECK(dio_allocated(job->sorted = dio_malloc(tasks.total, array->size)));
    dio_run_tasks(tasks, sort_by_rank, job);
    dio_free(array->block);
    return dio_allocated(array->items = array->block = dio_malloc(total, array->size));
}

/* The items are in the order of the ranks, as those of a sorted file are. This rank's own then stay
 * in their array, and only the two ends are copied. */
static GrB_Info set_ends_aside(dio_tuple_array *array, routing *job, int64_t count, int64_t total)
{
    const size_t size = array->size;
    const int64_t head = sum_below(job->sent, dio_job.rank), own = job->sent[dio_job.rank];
    DIO_CHECK(dio_allocated(job->sorted = dio_malloc(count - own, size)));
    char *items = dio_realloc(array->block, count, dio_max(count, total), size);
    DIO_CHECK(dio_allocated(items));
    array->items = array->block = items;
    memcpy(job->sorted, items, head * size);
    memcpy(job->sorted + head * size, items + (head + own) * size, (count - head - own) * size);
    memmove(items + sum_below(job->received, dio_job.rank) * size, items + head * size, own * size);
    return GrB_SUCCESS;
}

/* At most one array is ever held twice. */
static GrB_Info move_array(dio_tuple_array *array, routing *job, dio_tasks tasks, int64_t total)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t size = (int64_t)array->size;
    const bool keeps_own = array->block && !job->is_unordered;
    DIO_TRY(keeps_own ? set_ends_aside(array, job, tasks.total, total)
                      : set_all_aside(array, job, tasks, total));
    for (int64_t r = 0, from = 0, to = 0; r < dio_job.size; to += job->received[r++]) {
        if (keeps_own && r == dio_job.rank)
            continue;
        dio_send((int)r, job->sorted + from * size, job->sent[r] * size);
        dio_receive((int)r, (char *)array->block + to * size, job->received[r] * size);
        from += job->sent[r];
    }
    DIO_TRY(dio_deliver());

cleanup:
    dio_free(job->sorted);
    job->sorted = NULL;
    return info;
}

GrB_Info dio_route_tuples(dio_tuple_array arrays[3], int64_t *count, int64_t *bounds,
                          int64_t row_count)
{
    GrB_Info info = GrB_SUCCESS;
    DIO_CHECK(dio_cut_by_entries(bounds, row_count, *count, row_of_tuple, arrays));
    if (dio_is_alone())
        return GrB_SUCCESS;

    const dio_tasks tasks = dio_tasks_per_thread(*count, 4.0 * (double)*count);
    const int64_t counts = tasks.count * counts_per_task();
    routing job = {.rows = arrays, .array = arrays, .bounds = bounds};
    DIO_CHECK(DIO_NEW_ZEROED(job.next, 2 * (counts + dio_job.size)));
    int64_t *starts = job.next + counts, *sent = starts + counts, *received = sent + dio_job.size;
    dio_run_tasks(tasks, sort_by_rank, &job);
    for (int64_t r = 0, before = 0; r < dio_job.size; before += sent[r++]) {
        for (int64_t k = r; k < counts; k += counts_per_task()) {
            starts[k] = before + sent[r];
            sent[r] += job.next[k];
        }
        dio_send((int)r, &sent[r], sizeof *sent);
        dio_receive((int)r, &received[r], sizeof *received);
    }
    DIO_TRY(dio_deliver());

    const int64_t total = sum_below(received, dio_job.size);
    job.sent = sent;
    job.received = received;
    for (int k = 2; k >= 0; k--) { /* The rows steer the others, so they go last. */
        memcpy(job.next, starts, counts * sizeof *starts);
        if (arrays[k].size > 0)
            DIO_TRY(move_array(&arrays[k], &job, tasks, total));
    }
    *count = total;

cleanup:
    dio_free(job.next);
    return info;
}

/* ---- Building ---- */

static dio_indices listed(const void *items, int64_t count)
{
    return (dio_indices){DIO_LISTED_INDICES, count, .array = items};
}

/* Takes the arrays over, and concludes the call. `call` has no lists yet. */
static GrB_Info build(dio_call call, dio_tuple_array arrays[3], int64_t count, GrB_Info info)
{
    dio_object *C = call.C;
    dio_spread *result = NULL;
    DIO_TRY(info);
    DIO_TRY(dio_spread_new(&result));
    DIO_TRY(dio_route_tuples(arrays, &count, result->bounds, dio_object_rows(C)));
    DIO_TRY(dio_new_local(&result->block, C->stored.type, dio_size_of(C, false)));
    call.C = result->block;
    call.rows = listed(arrays[0].items, count);
    call.columns = listed(arrays[1].items, count);
    call.x.value.bytes = arrays[2].items;
    DIO_TRY(dio_build(&call, count));

cleanup:
    for (int k = 0; k < 3; k++)
        dio_free(arrays[k].block);
    return dio_commit_spread(C, result, info);
}

/* Here a fault is still told by its place in the client's list. */
static GrB_Info check_list(const dio_indices *indices, int64_t dimension, const char *role)
{
    dio_list list = {0};
    const GrB_Info info = dio_list_load_checked(&list, &dio_cpu_backend, indices, dimension, role);
    dio_list_release(&list);
    return info;
}

static GrB_Info check_tuples(const dio_call *call)
{
    int64_t present = 0;
    DIO_CHECK(dio_count_entries(&present, dio_local(call->C)));
    present = call->C->spread ? call->C->spread->entry_count : present;
    if (present > 0)
        return DIO_FAIL(GrB_OUTPUT_NOT_EMPTY, "the output already has %" PRId64 " entries",
                        present);
    DIO_CHECK(check_list(&call->rows, dio_object_rows(call->C), "I"));
    return check_list(&call->columns, dio_object_columns(call->C), "J");
}

GrB_Info dio_spread_build(const dio_call *call, int64_t count)
{
    dio_tuple_array arrays[] = {{call->rows.array, sizeof(GrB_Index), NULL},
                                {call->columns.array, sizeof(GrB_Index), NULL},
                                {call->x.value.bytes, call->x.value.type->size, NULL}};
    return build(*call, arrays, count, check_tuples(call));
}

/* ---- Random matrices: each rank draws a run of the numbered edges ---- */

static GrB_Info draw(dio_tuple_array arrays[3], int64_t *count, const DxB_RandomOptions *options)
{
    dio_recipe recipe;
    DIO_CHECK(dio_read_recipe(&recipe, options));
    const int64_t share = dio_divide_up(recipe.edge_count, dio_job.size);
    recipe.first_edge = dio_min(share * dio_job.rank, recipe.edge_count);
    recipe.edge_count = dio_min(share, recipe.edge_count - recipe.first_edge);
    const int64_t places = recipe.edge_count * (1 + recipe.undirected);
    for (int k = 0; k < 3; k++)
        DIO_CHECK(
            dio_allocated(arrays[k].items = arrays[k].block = dio_malloc(places, arrays[k].size)));
    int64_t *rows = arrays[0].block, *columns = arrays[1].block;
    double *weights = arrays[2].block;
    if (places > 0)
        DIO_CHECK(dio_cpu_backend.draw(&dio_cpu_backend, rows, columns, weights, &recipe));

    for (int64_t k = 0; k < places; k++) {
        const bool is_edge = rows[k] >= 0;
        rows[*count] = rows[k];
        columns[*count] = columns[k];
        weights[*count] = weights[k];
        *count += is_edge;
    }
    return GrB_SUCCESS;
}

GrB_Info dio_spread_random(dio_object **A, const dio_type *type, const DxB_RandomOptions *options)
{
    GrB_Info info = GrB_SUCCESS;
    const dio_type *real = &dio_types[DIO_FP64];
    const double one = 1;
    dio_tuple_array arrays[] = {
        {.size = sizeof(int64_t)}, {.size = sizeof(int64_t)}, {.size = sizeof one}};
    dio_call call = {"random", .op = dio_built_in(DIO_FIRST, real), .x.value.type = real};
    int64_t count = 0;
    DIO_TRY(dio_check_cast(real, "a weight", type, "the output"));
    DIO_TRY(draw(arrays, &count, options));
    DIO_TRY(dio_object_new(A, type, (int64_t)options->nrows, (int64_t)options->ncols));
    call.C = *A;
    if (options->heaviest == 1) {
        dio_free(arrays[2].block);
        arrays[2] = (dio_tuple_array){0};
        call.y.value = (dio_value){real, &one};
        call.op = NULL;
    }

cleanup:
    return build(call, arrays, count, info);
}
