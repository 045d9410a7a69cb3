/* From a matrix to a file. Threads print batches of entries, which are then written in order. */
#include "core/memory.h"
#include "core/text.h"
#include "cpu/support/search.h"
#include "io/blob.h"
#include "io/files.h"
#include "io/layout.h"
#include "io/number.h"
#include "io/output.h"
#include "record/operations.h"

enum {
    BATCH_LENGTH = 1 << 18,
    LINE_WIDTH = 2 * 20 + DIO_VALUE_WIDTH + 1,
    STEPS_PER_LINE = 100 /* how much work printing is, for the choice of threads */
};

typedef struct {
    dio_view A;
    DxB_FileFormat format;
    char separator;
    bool has_values;

    int64_t first; /* the position of the batch */
    char *text;    /* LINE_WIDTH for each of its entries */
    dio_span printed[DIO_MAX_TASKS];
} print_job;

/* Whether every value is 1, and can go unwritten. */
static bool is_pattern(const dio_view *A)
{
    GxB_FC64_t one; /* as large as any built-in value */
    dio_cast(&one, A->type, &(bool){true}, &dio_types[DIO_BOOL], 1);
    for (int64_t position = 0; position < (A->iso ? 1 : A->entry_count); position++)
        if (memcmp(dio_value_at(A, position), &one, A->value_size) != 0)
            return false;
    return A->entry_count > 0;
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
    dio_text_append(head, "%lld %lld %lld\n", (long long)A->row_count, (long long)A->column_count,
                    (long long)A->entry_count);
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

static void print_edge_list_head(dio_text *head, const print_job *job)
{
    const dio_view *A = &job->A;
    if (A->type->code != DIO_FP64)
        dio_text_append(head, "# GraphBLAS type %s\n", dio_noted_type_name(A->type->code));
    if (!ids_tell_size(A))
        dio_text_append(head, "# GraphBLAS size %lld %lld\n", (long long)A->row_count,
                        (long long)A->column_count);
    dio_text_append(head, "%ssource%ctarget", job->format == DxB_FILE_EDGE_LIST ? "# " : "",
                    job->separator);
    if (job->has_values)
        dio_text_append(head, "%cweight", job->separator);
    dio_text_append(head, "\n");
}

static void print_share(void *context, dio_task task)
{
    print_job *job = context;
    const dio_view *A = &job->A;
    const int first_index = job->format == DxB_FILE_MATRIX_MARKET;
    char *const start = job->text + task.begin * LINE_WIDTH, *next = start;
    int64_t k = dio_row_of(A, job->first + task.begin);
    for (int64_t position = job->first + task.begin; position < job->first + task.end; position++) {
        while (A->offsets[k + 1] <= position)
            k++;
        next = dio_print_index(next, dio_row_name(A, k) + first_index);
        *next++ = job->separator;
        next = dio_print_index(next, dio_column_at(A, position) + first_index);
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
    for (job->first = 0; job->first < total; job->first += BATCH_LENGTH) {
        const int64_t count = dio_min(BATCH_LENGTH, total - job->first);
        const dio_tasks tasks = dio_tasks_for(count, (double)count * STEPS_PER_LINE);
        dio_run_tasks(tasks, print_share, job);
        for (int k = 0; k < tasks.count; k++)
            DIO_CHECK(
                dio_output_write(output, job->printed[k].begin, dio_span_length(job->printed[k])));
        if (options->progress)
            options->progress(options->progress_context, job->first + count, total);
    }
    return GrB_SUCCESS;
}

static GrB_Info write_text(dio_output *output, dio_object *A, DxB_FileFormat format,
                           const DxB_FileOptions *options)
{
    GrB_Info info;
    dio_matrix T = {0};
    dio_text head = {0};
    print_job job = {.format = format,
                     .separator = format == DxB_FILE_CSV   ? ','
                                  : format == DxB_FILE_TSV ? '\t'
                                                           : ' '};

    const dio_type *type = A->stored.type;
    if (type->code == DIO_USER_TYPE ||
        (dio_is_complex_type(type->code) && format != DxB_FILE_MATRIX_MARKET))
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s: this format cannot hold values of the type %s",
                        output->name, dio_type_name(type));
    DIO_TRY(dio_stored_as(&T, A, DIO_HYPERSPARSE | DIO_SPARSE, false, false));
    DIO_TRY(dio_view_read(&job.A, &T, DIO_HOST));
    DIO_TRY(DIO_NEW(job.text, dio_min(BATCH_LENGTH, T.entry_count) * LINE_WIDTH));
    job.has_values = !is_pattern(&job.A);

    if (format == DxB_FILE_MATRIX_MARKET)
        print_matrix_market_head(&head, &job);
    else
        print_edge_list_head(&head, &job);
    DIO_TRY(head.info);
    DIO_TRY(dio_output_write(output, head.characters, head.length));
    DIO_TRY(write_entries(output, &job, options));

cleanup:
    dio_free(job.text);
    dio_text_release(&head);
    dio_matrix_release(&T);
    return info;
}

static GrB_Info write_blob(dio_output *output, dio_object *A)
{
    void *blob = NULL;
    size_t size = 0;
    DIO_CHECK(dio_blob_write(&blob, &size, A, GxB_COMPRESSION_DEFAULT));
    const GrB_Info info = dio_output_write(output, blob, size);
    dio_free(blob);
    return info;
}

GrB_Info dio_file_write(const char *path, dio_object *A, const DxB_FileOptions *options)
{
    GrB_Info info;
    dio_output output = {0};

    DxB_FileFormat format = options->format;
    if (format == DxB_FILE_AUTO)
        format = strcmp(path, "-") == 0 ? DxB_FILE_MATRIX_MARKET : dio_format_of_name(path);
    if (format == DxB_FILE_AUTO)
        return DIO_FAIL(GrB_INVALID_VALUE,
                        "%s: the name tells no format: end it in .mtx, .csv, .tsv, .txt or .blob, "
                        "or set the format option",
                        path);
    DIO_TRY(dio_output_open(&output, path));
    DIO_TRY(format == DxB_FILE_BLOB ? write_blob(&output, A)
                                    : write_text(&output, A, format, options));
    DIO_TRY(dio_output_commit(&output));

cleanup:
    dio_output_close(&output);
    return info;
}
