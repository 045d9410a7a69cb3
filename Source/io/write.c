/* From a matrix to a file. Threads print batches of entries, which are then written in order. */
#include "core/memory.h"
#include "core/text.h"
#include "cpu/support/search.h"
#include "io/blob.h"
#include "io/files.h"
#include "io/layout.h"
#include "io/number.h"
#include "io/standalone/cell.h"
#include "io/standalone/output.h"
#include "record/operations.h"

#include <errno.h>

enum {
    BATCH_BYTES = 24 << 20,
    NUMBER_WIDTH = 20,
    STEPS_PER_LINE = 100 /* how much work printing is, for the choice of threads */
};

typedef struct {
    dio_object *whole;
    const dio_row_blocks *blocks; /* null unless it is spread */
    dio_matrix stored;            /* of all of it, or of one block */
    dio_view A;

    int64_t entry_count, written;
    bool has_values, ids_tell_size;
    bool *linked; /* whether each vertex has an edge, if the head needs that */

    DxB_FileFormat format;
    char separator;
    const DxB_Graph *graph; /* null for a plain matrix */
    bool prints_labels;     /* in place of indices */

    int64_t first, line_width; /* the position of the batch; the room for each of its entries */
    char *text;
    dio_span printed[DIO_MAX_TASKS];
} print_job;

static GrB_Info check_output(const dio_output *output, bool succeeded)
{
    return succeeded ? GrB_SUCCESS
                     : DIO_FAIL(errno == ENOMEM ? GrB_OUT_OF_MEMORY : GrB_INVALID_VALUE,
                                "%s: cannot write: %s", output->name, strerror(errno));
}

static GrB_Info put(dio_output *output, const void *bytes, size_t size)
{
    return check_output(output, dio_output_write(output, bytes, size));
}

/* Whether the graph has labels other than 0, 1, 2 and so on, or than those of the format. */
static bool has_own_labels(const DxB_Graph *graph, int64_t n, DxB_FileFormat format)
{
    if (!graph || n == 0 || (!graph->names && !graph->numbers))
        return false;
    return graph->names || graph->numbers[n - 1] - graph->numbers[0] != (GrB_Index)n - 1 ||
           graph->numbers[0] > (format == DxB_FILE_MATRIX_MARKET);
}

/* A note for each vertex, but for those that are `skipped`, if that is not null. */
static void print_vertices(dio_text *notes, const char *mark, const DxB_Graph *graph, int64_t n,
                           const bool *skipped)
{
    for (int64_t v = 0; v < n; v++) {
        char number[NUMBER_WIDTH + 1] = "";
        if (skipped && skipped[v])
            continue;
        if (!graph->names)
            dio_print_index(number, graph->numbers[v]);
        dio_print_vertex_note(notes, mark, graph->names ? graph->names[v] : number);
    }
}

/* Whether every value is 1, and can go unwritten. */
static bool is_pattern(const dio_view *A)
{
    GxB_FC64_t one; /* as large as any built-in value */
    dio_cast(&one, A->type, &(bool){true}, &dio_types[DIO_BOOL], 1);
    for (int64_t position = 0; position < (A->iso ? 1 : A->entry_count); position++)
        if (memcmp(dio_value_at(A, position), &one, A->value_size) != 0)
            return false;
    return true;
}

static void print_matrix_market_head(dio_text *head, const print_job *job)
{
    const dio_view *A = &job->A;
    const dio_type_code type = A->type->code;
    const bool is_complex = dio_is_complex_type(type), is_integer = type < DIO_FP32;
    const dio_type_code implied = !job->has_values ? DIO_FP64
                                  : is_complex     ? DIO_FC64
                                  : is_integer     ? DIO_INT64
                                                   : DIO_FP64;
    const char *field = !job->has_values ? "pattern"
                        : is_complex     ? "complex"
                        : is_integer     ? "integer"
                                         : "real";

    dio_text_append(head, "%%%%MatrixMarket matrix coordinate %s general\n", field);
    if (type != implied)
        dio_text_append(head, "%%%%GraphBLAS type %s\n", dio_noted_type_name(type));
    if (has_own_labels(job->graph, A->row_count, job->format))
        print_vertices(head, "%%", job->graph, A->row_count, NULL);
    dio_text_append(head, "%lld %lld %lld\n", (long long)A->row_count, (long long)A->column_count,
                    (long long)job->entry_count);
}

/* Whether the size is the one that a reader infers from the ids. */
static bool ids_tell_size(const dio_view *A)
{
    const int64_t last = A->row_count - 1;
    if (A->row_count != A->column_count)
        return false;
    for (int64_t k = A->stored_rows - 1; k >= 0; k--)
        if (A->offsets[k] < A->offsets[k + 1] &&
            (dio_row_name(A, k) == last || dio_column_at(A, A->offsets[k + 1] - 1) == last))
            return true;
    return false;
}

/* Makes job->A the k-th block. A whole matrix is its only one, and is loaded once. */
static GrB_Info load_block(print_job *job, int k)
{
    dio_object *block = NULL;
    if (!job->blocks && job->stored.type)
        return GrB_SUCCESS;
    dio_matrix_release(&job->stored);
    GrB_Info info = job->blocks ? job->blocks->fetch(&block, job->whole, k) : GrB_SUCCESS;
    if (info == GrB_SUCCESS)
        info = dio_stored_as(&job->stored, block ? block : job->whole, DIO_HYPERSPARSE | DIO_SPARSE,
                             false, false);
    dio_object_free(block);
    return info == GrB_SUCCESS ? dio_view_read(&job->A, &job->stored, DIO_HOST) : info;
}

/* Notes what the head must tell of this block. */
static void survey_block(print_job *job)
{
    const dio_view *A = &job->A;
    if (A->entry_count > 0) {
        job->has_values = job->has_values || !is_pattern(A);
        job->ids_tell_size =
            job->ids_tell_size || (job->format != DxB_FILE_MATRIX_MARKET && ids_tell_size(A));
    }
    for (int64_t k = 0; job->linked && k < A->stored_rows; k++)
        for (int64_t position = A->offsets[k]; position < A->offsets[k + 1]; position++)
            job->linked[dio_row_name(A, k)] = job->linked[dio_column_at(A, position)] = true;
}

/* Edges do not tell of vertices that have none. Labels are then listed, and rows counted. */
static void print_edge_list_head(dio_text *head, const print_job *job)
{
    const dio_view *A = &job->A;
    const bool hides_rows =
        job->graph && (!job->linked || memchr(job->linked, false, A->row_count));
    const bool needs_size = !job->prints_labels && (!job->ids_tell_size || hides_rows);
    if (job->prints_labels)
        print_vertices(head, "# ", job->graph, A->row_count, job->linked);
    if (A->type->code != DIO_FP64)
        dio_text_append(head, "# GraphBLAS type %s\n", dio_noted_type_name(A->type->code));
    if (needs_size)
        dio_text_append(head, "# GraphBLAS size %lld %lld\n", (long long)A->row_count,
                        (long long)A->column_count);
    dio_text_append(head, "%ssource%ctarget", job->format == DxB_FILE_EDGE_LIST ? "# " : "",
                    job->separator);
    if (job->has_values)
        dio_text_append(head, "%cweight", job->separator);
    dio_text_append(head, "\n");
}

static inline char *print_vertex(char *text, const print_job *job, int64_t v)
{
    if (!job->prints_labels)
        return dio_print_index(text, v + (job->format == DxB_FILE_MATRIX_MARKET));
    return job->graph->names ? dio_print_cell(text, job->graph->names[v])
                             : dio_print_index(text, job->graph->numbers[v]);
}

static void print_share(void *context, dio_task task)
{
    print_job *job = context;
    const dio_view *A = &job->A;
    char *const start = job->text + task.begin * job->line_width, *next = start;
    int64_t k = dio_row_of(A, job->first + task.begin);
    for (int64_t position = job->first + task.begin; position < job->first + task.end; position++) {
        while (A->offsets[k + 1] <= position)
            k++;
        next = print_vertex(next, job, dio_row_name(A, k));
        *next++ = job->separator;
        next = print_vertex(next, job, dio_column_at(A, position));
        if (job->has_values) {
            *next++ = job->separator;
            next = dio_print_value(next, dio_value_at(A, position), A->type->code);
        }
        *next++ = '\n';
    }
    job->printed[task.number] = (dio_span){start, next};
}

static GrB_Info write_entries(dio_output *output, print_job *job, const DxB_FileOptions *options)
{
    const int64_t total = job->A.entry_count;
    int64_t widest = NUMBER_WIDTH;
    for (int64_t v = 0; job->prints_labels && job->graph->names && v < job->A.row_count; v++)
        widest = dio_max(widest, (int64_t)dio_cell_width(strlen(job->graph->names[v])));
    job->line_width = 2 * widest + DIO_VALUE_WIDTH + 1;
    const int64_t batch_length = dio_divide_up(BATCH_BYTES, job->line_width);
    dio_free(job->text);
    DIO_CHECK(DIO_NEW(job->text, dio_min(batch_length, total) * job->line_width));

    for (job->first = 0; job->first < total; job->first += batch_length) {
        const int64_t count = dio_min(batch_length, total - job->first);
        const dio_tasks tasks = dio_tasks_for(count, (double)count * STEPS_PER_LINE);
        dio_run_tasks(tasks, print_share, job);
        for (int k = 0; k < tasks.count; k++)
            DIO_CHECK(put(output, job->printed[k].begin, dio_span_length(job->printed[k])));
        job->written += count;
        if (options->progress)
            options->progress(options->progress_context, job->written, job->entry_count);
    }
    return GrB_SUCCESS;
}

DIO_OWN_FRAME static GrB_Info write_text(dio_output *output, dio_object *A, const DxB_Graph *graph,
                                         DxB_FileFormat format, const DxB_FileOptions *options,
                                         const dio_row_blocks *blocks)
{
    GrB_Info info;
    const int64_t n = dio_object_rows(A);
    const int block_count = blocks ? blocks->count : 1;
    dio_text head = {0};
    print_job job = {.whole = A,
                     .blocks = blocks,
                     .format = format,
                     .graph = graph,
                     .prints_labels = format != DxB_FILE_MATRIX_MARKET &&
                                      has_own_labels(graph, dio_object_rows(A), format),
                     .separator = format == DxB_FILE_CSV   ? ','
                                  : format == DxB_FILE_TSV ? '\t'
                                                           : ' '};

    const dio_type *type = A->stored.type;
    if (type->code == DIO_USER_TYPE ||
        (dio_is_complex_type(type->code) && format != DxB_FILE_MATRIX_MARKET))
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s: this format cannot hold values of the type %s",
                        output->name, dio_type_name(type));
    DIO_CHECK(dio_finish(A));
    job.entry_count = blocks ? A->spread->entry_count : A->stored.entry_count;
    job.has_values = job.entry_count == 0;
    if (graph && format != DxB_FILE_MATRIX_MARKET && n == dio_object_columns(A) &&
        (job.prints_labels || n / 2 + n % 2 <= job.entry_count))
        DIO_TRY(DIO_NEW_ZEROED(job.linked, n));
    for (int k = 0; k < block_count; k++) {
        DIO_TRY(load_block(&job, k));
        survey_block(&job);
    }

    if (format == DxB_FILE_MATRIX_MARKET)
        print_matrix_market_head(&head, &job);
    else
        print_edge_list_head(&head, &job);
    DIO_TRY(head.info);
    DIO_TRY(put(output, head.characters, head.length));
    for (int k = 0; k < block_count; k++) {
        DIO_TRY(load_block(&job, k));
        DIO_TRY(write_entries(output, &job, options));
    }

cleanup:
    dio_free(job.text);
    dio_free(job.linked);
    dio_text_release(&head);
    dio_matrix_release(&job.stored);
    return info;
}

static GrB_Info write_blob(dio_output *output, dio_object *A, const DxB_Graph *graph)
{
    GrB_Info info;
    dio_text notes = {0};
    void *blob = NULL;
    size_t size = 0;
    if (has_own_labels(graph, dio_object_rows(A), DxB_FILE_BLOB))
        print_vertices(&notes, "%%", graph, dio_object_rows(A), NULL);
    DIO_TRY(notes.info);
    DIO_TRY(dio_blob_write(&blob, &size, 0, A, GxB_COMPRESSION_DEFAULT,
                           notes.characters ? notes.characters : ""));
    DIO_TRY(put(output, blob, size));

cleanup:
    dio_text_release(&notes);
    dio_free(blob);
    return info;
}

GrB_Info dio_file_write(const char *path, const DxB_Graph *graph, const DxB_FileOptions *options,
                        bool is_graph, const dio_row_blocks *blocks)
{
    GrB_Info info;
    dio_output *output;
    dio_object *A = graph->A;
    dio_span name = dio_span_of(path);
    const char *compression = dio_take_compression(&name);

    DxB_FileFormat format = options->format;
    if (format == DxB_FILE_AUTO)
        format = strcmp(path, "-") == 0 ? DxB_FILE_MATRIX_MARKET : dio_format_of_name(path);
    if (format == DxB_FILE_AUTO || format > DxB_FILE_BLOB ||
        (*compression && strcmp(compression, ".gz") != 0))
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "%s: the name tells no format that can be written: end it in .mtx, .csv, "
                        ".tsv, .txt or .blob, and then perhaps .gz, or give --to",
                        path);
    if ((graph->names || graph->numbers) && dio_object_rows(A) != dio_object_columns(A))
        return DIO_FAIL(GrB_DIMENSION_MISMATCH, "%s: a graph with labels needs a square matrix",
                        path);
    if (blocks && format == DxB_FILE_BLOB)
        return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                        "%s: a spread matrix is written as text, and cannot be serialized", path);
    graph = is_graph ? graph : NULL;
    DIO_CHECK(DIO_NEW_ZEROED(output, 1));
    DIO_TRY(check_output(output, dio_output_open(output, path)));
    DIO_TRY(format == DxB_FILE_BLOB ? write_blob(output, A, graph)
                                    : write_text(output, A, graph, format, options, blocks));
    DIO_TRY(check_output(output, dio_output_commit(output)));

cleanup:
    dio_output_close(output);
    dio_free(output);
    return info;
}
