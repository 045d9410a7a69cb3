/* From the ids that a file uses to vertices numbered from 0, with their labels. */
#include "cpu/entrywise/keep.h"
#include "cpu/support/radix.h"
#include "cpu/support/tasks.h"
#include "io/number.h"
#include "io/tuples.h"

typedef struct {
    dio_tuples *tuples;
    int64_t extent;
    dio_keep used;      /* a bit for each number below that */
    dio_key *vertex_of; /* for each id that is kept as text */
} numbering;

/* A label is a number if it is whole and does not start like 007 or +47, whose signs tell things
 * apart. 7.0 is 7, since programs write whole numbers that way. */
static bool parse_label(int64_t *number, dio_span label)
{
    return dio_span_length(label) > 0 && dio_is_digit(label.begin[0]) &&
           (label.begin[0] != '0' || !dio_is_digit(label.begin[1])) &&
           !dio_parse_index(number, label) && *number < DIO_MAX_DIMENSION;
}

static void mark(const numbering *job, uint64_t number)
{
    _Atomic uint64_t *word = (_Atomic uint64_t *)job->used.bits + number / 64;
    const uint64_t bit = (uint64_t)1 << number % 64;
    if (!(atomic_load_explicit(word, memory_order_relaxed) & bit))
        *word |= bit;
}

static void mark_keys(void *context, dio_task task)
{
    const numbering *job = context;
    for (int axis = 0; axis < 2; axis++)
        for (int64_t k = task.begin; k < task.end; k++)
            if (job->tuples->keys[axis][k] < DIO_TEXT_KEY)
                mark(job, job->tuples->keys[axis][k]);
}

static void replace_keys(void *context, dio_task task)
{
    const numbering *job = context;
    for (int axis = 0; axis < 2; axis++) {
        dio_key *keys = job->tuples->keys[axis];
        for (int64_t k = task.begin; k < task.end; k++)
            keys[k] = keys[k] < DIO_TEXT_KEY ? dio_kept_before(&job->used, keys[k])
                                             : job->vertex_of[keys[k] - DIO_TEXT_KEY];
    }
}

/* Sets *values to a record for each id that is kept as text, in rising order, if all are numbers.
 */
static GrB_Info sort_as_numbers(dio_sort_record **values, const dio_ids *ids,
                                const dio_layout *layout)
{
    const dio_id *id = NULL;
    DIO_CHECK(DIO_NEW(*values, 2 * ids->count));
    for (int64_t k = 0, number = 0; k < ids->count; k++) {
        id = dio_next_id(ids, id);
        if (!dio_ids_are_labels(layout)) {
            dio_parse_index(&number, dio_id_text(id));
        } else if (!parse_label(&number, dio_id_text(id))) {
            dio_free(*values);
            *values = NULL;
            return GrB_SUCCESS;
        }
        (*values)[k] = (dio_sort_record){number - layout->first_index, k};
    }
    return dio_sort_records(*values, *values + ids->count, ids->count);
}

/* Replaces the keys, and lists the numbers in use. The texts are the vertices after those, unless
 * `values` makes numbers of them. */
static GrB_Info rank(GrB_Index **numbers, int64_t *count, dio_tuples *tuples, int64_t text_count,
                     const dio_sort_record *values)
{
    GrB_Info info;
    numbering job = {.tuples = tuples, .extent = dio_max(tuples->extent[0], tuples->extent[1])};
    DIO_TRY(dio_keep_open(&job.used, job.extent));
    DIO_TRY(DIO_NEW(job.vertex_of, text_count));

    const int64_t words = job.used.word_count;
    memset(job.used.bits, 0, words * sizeof *job.used.bits);
    dio_run_items(tuples->count, mark_keys, &job);
    DIO_TRY(dio_merge_parts(tuples, job.used.bits, words, DIO_ANY_BITS));
    for (int64_t k = 0; values && k < text_count && values[k].key < (uint64_t)job.extent; k++)
        mark(&job, values[k].key);
    dio_keep_count(&job.used);
    *count = job.used.kept_count;

    DIO_TRY(DIO_NEW(*numbers, *count + (values ? text_count : 0)));
    for (int64_t word = 0, v = 0; word < words; word++)
        for (uint64_t bits = job.used.bits[word]; bits; bits &= bits - 1)
            (*numbers)[v++] = 64 * word + __builtin_ctzll(bits);
    for (int64_t k = 0; k < text_count; k++) {
        if (!values) {
            job.vertex_of[k] = *count + k;
        } else if (values[k].key < (uint64_t)job.extent) {
            job.vertex_of[values[k].item] = dio_kept_before(&job.used, values[k].key);
        } else {
            if (k == 0 || values[k].key != values[k - 1].key)
                (*numbers)[(*count)++] = values[k].key;
            job.vertex_of[values[k].item] = *count - 1;
        }
    }
    dio_run_items(tuples->count, replace_keys, &job);

cleanup:
    dio_keep_release(&job.used);
    dio_free(job.vertex_of);
    return info;
}

/* One block holds the pointers and, from *text on, the names. */
static GrB_Info allocate_names(char ***names, char **text, int64_t count, int64_t bytes)
{
    DIO_CHECK(
        dio_allocated(*names = (char **)dio_malloc(count * (int64_t)sizeof(char *) + bytes, 1)));
    *text = (char *)(*names + count);
    return GrB_SUCCESS;
}

enum { NUMBER_WIDTH = 20 };

/* Turns the graph's numbers into names, and adds the texts. */
static GrB_Info spell_out(DxB_Graph *graph, int64_t number_count, const dio_ids *ids,
                          int64_t text_count)
{
    char *next;
    const dio_id *id = NULL;
    DIO_CHECK(allocate_names(&graph->names, &next, number_count + text_count,
                             NUMBER_WIDTH * number_count + ids->pool_size));
    for (int64_t v = 0; v < number_count + text_count; v++) {
        graph->names[v] = next;
        next = v < number_count ? dio_print_index(next, graph->numbers[v])
                                : stpcpy(next, (id = dio_next_id(ids, id))->text);
        *next++ = '\0';
    }
    dio_free(graph->numbers);
    graph->numbers = NULL;
    return GrB_SUCCESS;
}

/* The same id is one vertex as a source, "left:7", and another as a target, "right:7". */
static GrB_Info part_sides(DxB_Graph *graph, int64_t *count, dio_tuples *tuples)
{
    GrB_Info info = GrB_SUCCESS;
    const int64_t n = *count;
    GrB_Index *kept = NULL;
    char **names = NULL, *next;
    if (2 * n > INT32_MAX)
        return DIO_FAIL(GrB_OUT_OF_MEMORY, "a bipartite graph may have 2^30 ids");
    if (!graph->names)
        DIO_TRY(spell_out(graph, n, &tuples->ids, 0));
    for (int64_t k = 0; k < tuples->count; k++)
        tuples->keys[1][k] += n;
    tuples->extent[0] = tuples->extent[1] = 2 * n;
    DIO_TRY(rank(&kept, count, tuples, 0, NULL));
    DIO_TRY(allocate_names(&names, &next, *count,
                           2 * (NUMBER_WIDTH * n + tuples->ids.pool_size) + *count * 6));
    for (int64_t v = 0; v < *count; v++) {
        const bool is_right = kept[v] >= (GrB_Index)n;
        names[v] = next;
        next = stpcpy(stpcpy(next, is_right ? "right:" : "left:"),
                      graph->names[kept[v] - is_right * n]) +
               1;
    }
    dio_free((void *)graph->names);
    graph->names = names;
    graph->numbers_in_names = 0;

cleanup:
    dio_free(kept);
    return info;
}

/* A vertex that is listed apart from the edges counts as a loop, for as long as it takes to number
 * it. */
static GrB_Info add_listed(dio_tuples *tuples, const dio_layout *layout)
{
    const dio_text *listed = &layout->vertices;
    for (size_t at = 0; dio_ids_are_labels(layout) && at < listed->length; tuples->count++) {
        const dio_span label = dio_span_of(listed->characters + at);
        const int64_t number = dio_plain_number(label);
        DIO_CHECK(dio_tuples_reserve(tuples, layout, tuples->count + 1));
        dio_mention mention = {label.begin, &tuples->keys[0][tuples->count], dio_span_length(label),
                               0};
        if (number < DIO_SMALL_NUMBERS) {
            *mention.key = (dio_key)number;
            tuples->extent[0] = dio_max(tuples->extent[0], number + 1);
        } else {
            DIO_CHECK(dio_ids_add(&tuples->ids, &mention, 1));
        }
        tuples->keys[1][tuples->count] = *mention.key;
        at += mention.length + 1;
    }
    return GrB_SUCCESS;
}

GrB_Info dio_number_vertices(DxB_Graph *graph, int64_t *count, dio_tuples *tuples,
                             const dio_layout *layout)
{
    GrB_Info info;
    dio_sort_record *values = NULL;
    const int64_t edge_count = tuples->count;

    DIO_TRY(add_listed(tuples, layout));
    DIO_TRY(sort_as_numbers(&values, &tuples->ids, layout));
    DIO_TRY(rank(&graph->numbers, count, tuples, tuples->ids.count, values));
    tuples->count = edge_count;
    if (!values) {
        graph->numbers_in_names = *count;
        DIO_TRY(spell_out(graph, *count, &tuples->ids, tuples->ids.count));
        *count += tuples->ids.count;
    }
    if (*count > INT32_MAX)
        DIO_TRY(DIO_FAIL(GrB_OUT_OF_MEMORY, "a file may use 2^31 ids"));
    if (layout->is_bipartite && dio_ids_are_labels(layout))
        DIO_TRY(part_sides(graph, count, tuples));
    dio_ids_release(&tuples->ids);

cleanup:
    dio_free(values);
    return info;
}

GrB_Info dio_label_rows(DxB_Graph *graph, int64_t count, const dio_layout *layout,
                        const dio_input *input)
{
    const dio_text *listed = &layout->vertices;
    int64_t found = 0, number = 0;
    char *next;
    for (size_t at = 0; at < listed->length; at++)
        found += !listed->characters[at];
    if (found == 0)
        return GrB_SUCCESS;
    if (found != count)
        return DIO_REFUSE(input, 0, "the file has labels for %" PRId64 " of its %" PRId64 " rows",
                          found, count);

    DIO_CHECK(allocate_names(&graph->names, &next, count, (int64_t)listed->length));
    DIO_CHECK(DIO_NEW(graph->numbers, count));
    memcpy(next, listed->characters, listed->length);
    bool rise = true;
    for (int64_t v = 0; v < count; v++, next += strlen(next) + 1) {
        rise = rise && parse_label(&number, dio_span_of(next)) &&
               (v == 0 || (GrB_Index)number > graph->numbers[v - 1]);
        graph->names[v] = next;
        graph->numbers[v] = number;
    }
    dio_free(rise ? (void *)graph->names : graph->numbers);
    graph->names = rise ? NULL : graph->names;
    graph->numbers = rise ? graph->numbers : NULL;
    return GrB_SUCCESS;
}
