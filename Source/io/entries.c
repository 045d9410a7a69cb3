/* Parsing the lines of entries, in parallel.
 *
 * Each block of lines is cut into shares. Counting their newlines tells every share the number of
 * its first line, and a place in the tuples with room for an entry from each line. The shares are
 * then parsed at once, and closed up where blank lines and comments left gaps. */
#include "cpu/support/tasks.h"
#include "io/fields.h"
#include "io/number.h"
#include "io/tuples.h"

#include <math.h>

typedef struct {
    dio_span text;
    int64_t lines_before, line_count;
    int64_t first, count; /* its tuples */
    int64_t extent[2];
    GrB_Info info;
} share;

typedef struct {
    const dio_layout *layout;
    const dio_input *input;
    dio_tuples *tuples;
    dio_span block;
    share *shares; /* DIO_MAX_TASKS of them */
} parse_job;

static GrB_Info refuse_early_end(const parse_job *job, int64_t line, int64_t count)
{
    return DIO_REFUSE(job->input, line, "the file ends after %lld of %lld entries",
                      (long long)count, (long long)job->layout->entry_count);
}

static GrB_Info refuse_field_count(const parse_job *job, int64_t line, dio_span text, int count)
{
    const dio_layout *layout = job->layout;
    if (count < layout->least_fields)
        return DIO_REFUSE(job->input, line, "'%.*s' has nothing in field %d",
                          DIO_QUOTE(dio_trim(text)), layout->least_fields);
    return DIO_REFUSE(
        job->input, line, "'%.*s' has %d fields, where %s has %d", DIO_QUOTE(dio_trim(text)), count,
        layout->format == DxB_FILE_MATRIX_MARKET ? "an entry" : "an edge", layout->most_fields);
}

static inline GrB_Info parse_index(int64_t *index, const parse_job *job, int64_t line,
                                   dio_span field, int axis)
{
    const dio_layout *layout = job->layout;
    const char *fault = dio_parse_index(index, field);
    if (layout->format != DxB_FILE_MATRIX_MARKET) {
        fault = !fault && *index == DIO_MAX_DIMENSION ? "is not below 2^60" : fault;
        return fault ? DIO_REFUSE(job->input, line, "the vertex id '%.*s' %s", DIO_QUOTE(field),
                                  fault)
                     : GrB_SUCCESS;
    }
    const char *name = axis == 0 ? "row" : "column";
    if (fault)
        return DIO_REFUSE(job->input, line, "the %s '%.*s' %s", name, DIO_QUOTE(field), fault);
    if (*index == 0)
        return DIO_REFUSE(job->input, line, "%s index 0 in a 1-based format", name);
    if (*index > layout->size[axis])
        return DIO_REFUSE(job->input, line, "%s %lld in a matrix of %lld %ss", name,
                          (long long)*index, (long long)layout->size[axis], name);
    --*index;
    return GrB_SUCCESS;
}

static inline GrB_Info parse_part(void *part, dio_type_code type, const parse_job *job,
                                  int64_t line, dio_span field)
{
    const char *fault = dio_parse_value(part, type, field, job->layout->decimal_point);
    if (!fault)
        return GrB_SUCCESS;
    const bool has_comma = memchr(field.begin, ',', dio_span_length(field));
    if (job->layout->format != DxB_FILE_MATRIX_MARKET && job->layout->decimal_point == '.' &&
        has_comma && dio_looks_like_number(field))
        return DIO_REFUSE(job->input, line,
                          "the comma in '%.*s' may mark decimals or thousands: set the decimal "
                          "comma option, or remove it",
                          DIO_QUOTE(field));
    return DIO_REFUSE(job->input, line, "the value '%.*s' %s, for the type %s", DIO_QUOTE(field),
                      fault, dio_noted_type_name(type));
}

static inline GrB_Info parse_value(char *value, const parse_job *job, int64_t line,
                                   const dio_span *fields)
{
    const dio_type *type = job->layout->type;
    if (!dio_is_complex_type(type->code))
        return parse_part(value, type->code, job, line, fields[0]);
    const dio_type_code part = type->code == DIO_FC32 ? DIO_FP32 : DIO_FP64;
    DIO_CHECK(parse_part(value, part, job, line, fields[0]));
    return parse_part(value + type->size / 2, part, job, line,
                      job->layout->is_complex ? fields[1] : dio_span_of("0"));
}

/* The mirror image of an entry must exist: in the type, and on the diagonal as the entry itself. */
static GrB_Info check_skew(const parse_job *job, int64_t line, const char *value, bool on_diagonal)
{
    const dio_type *type = job->layout->type;
    bool nonzero;
    dio_cast(&nonzero, &dio_types[DIO_BOOL], value, type, 1);
    if (nonzero && on_diagonal)
        return DIO_REFUSE(job->input, line,
                          "a skew-symmetric matrix has only zeros on its diagonal");
    if (type->code >= DIO_FP32)
        return GrB_SUCCESS;
    int64_t whole;
    dio_cast(&whole, &dio_types[DIO_INT64], value, type, 1);
    const bool is_signed = type->code >= DIO_INT8 && type->code <= DIO_INT64;
    if (nonzero && (!is_signed || whole == INT64_MIN >> (64 - 8 * type->size)))
        return DIO_REFUSE(job->input, line, "the value has no negative in the type %s",
                          dio_noted_type_name(type->code));
    return GrB_SUCCESS;
}

static inline GrB_Info parse_entry(const parse_job *job, share *part, int64_t line,
                                   const dio_line_fields *fields)
{
    const dio_layout *layout = job->layout;
    const int64_t position = part->first + part->count;
    int64_t index[2] = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        if (layout->index_fields[axis] != DIO_NO_FIELD)
            DIO_CHECK(
                parse_index(&index[axis], job, line, fields->at[layout->index_fields[axis]], axis));
        job->tuples->indices[axis][position] = index[axis];
        part->extent[axis] = dio_max(part->extent[axis], index[axis] + 1);
    }
    if (layout->value_field != DIO_NO_FIELD) {
        char *value = job->tuples->values + position * layout->type->size;
        DIO_CHECK(parse_value(value, job, line, &fields->at[layout->value_field]));
        if (layout->symmetry == DIO_SKEW_SYMMETRIC)
            DIO_CHECK(check_skew(job, line, value,
                                 layout->index_fields[0] != DIO_NO_FIELD && index[0] == index[1]));
    }
    part->count++;
    return GrB_SUCCESS;
}

/* `before` is how many entries are known to precede the share's. */
static GrB_Info parse_lines(const parse_job *job, share *part, int64_t before)
{
    const dio_layout *layout = job->layout;
    dio_line_fields fields;
    const char *next = part->text.begin;
    part->count = 0;
    for (int64_t line = part->lines_before + 1; next < part->text.end; line++) {
        const dio_span text = {next, rawmemchr(next, job->input->newline)};
        next = text.end + 1;
        if (dio_span_length(text) > DIO_LONGEST_LINE)
            return dio_refuse_long_line(job->input, line);
        if (!dio_is_digit(*text.begin) && dio_is_comment(text))
            continue;
        dio_split_line(&fields, text, layout->separator);
        if (fields.count == 0)
            continue;

        if (before + part->count == layout->entry_count)
            return DIO_REFUSE(job->input, line,
                              "the file goes on after the %lld entries that it declares",
                              (long long)layout->entry_count);
        if (fields.count < layout->least_fields && text.end == job->input->cut &&
            layout->format == DxB_FILE_MATRIX_MARKET)
            return refuse_early_end(job, line, before + part->count);
        if (fields.count < layout->least_fields || fields.count > layout->most_fields)
            return refuse_field_count(job, line, text, fields.count);
        DIO_CHECK(parse_entry(job, part, line, &fields));
    }
    return GrB_SUCCESS;
}

/* The first line that starts at this offset of the block or later. */
static const char *line_from(const parse_job *job, int64_t offset)
{
    return offset == 0
               ? job->block.begin
               : (const char *)rawmemchr(job->block.begin + offset - 1, job->input->newline) + 1;
}

static void count_lines(void *context, dio_task task)
{
    parse_job *job = context;
    const dio_span text = {line_from(job, task.begin), line_from(job, task.end)};
    const char newline = job->input->newline;
    int64_t count = 0;
    /* In runs short enough for a sum in one byte, which compilers turn into vector code. */
    for (const char *run = text.begin; run < text.end;) {
        const int length = (int)dio_min(text.end - run, 224);
        uint8_t sum = 0;
        for (int k = 0; k < length; k++)
            sum += run[k] == newline;
        count += sum;
        run += length;
    }
    job->shares[task.number] = (share){.text = text, .line_count = count};
}

static void parse_share(void *context, dio_task task)
{
    parse_job *job = context;
    share part = job->shares[task.number]; /* Neighbours in the array share cache lines. */
    part.info = parse_lines(job, &part, 0);
    job->shares[task.number] = part;
}

/* Appends a parsed share to the tuples before it. */
static GrB_Info accept_share(const parse_job *job, share *part)
{
    dio_tuples *tuples = job->tuples;
    const size_t size = job->layout->type->size;
    /* Parsing a faulty share again gives the first fault of the file, as this thread's error. */
    if (part->info != GrB_SUCCESS || part->count > job->layout->entry_count - tuples->count)
        DIO_CHECK(parse_lines(job, part, tuples->count));

    const bool gap = part->first > tuples->count;
    for (int axis = 0; axis < 2; axis++) {
        GrB_Index *indices = tuples->indices[axis];
        if (gap)
            memmove(indices + tuples->count, indices + part->first, part->count * sizeof *indices);
        tuples->extent[axis] = dio_max(tuples->extent[axis], part->extent[axis]);
    }
    if (gap && tuples->values)
        memmove(tuples->values + tuples->count * size, tuples->values + part->first * size,
                part->count * size);
    tuples->count += part->count;
    return GrB_SUCCESS;
}

/* Moving the tuples is slow, so they get room for the whole file, judged by its start. Neither a
 * start of blank lines nor a declared count can make that more than the file's size allows. */
static int64_t likely_need(const parse_job *job, int64_t room)
{
    const double likely =
        fmin(1.125 * room * dio_input_scale(job->input), job->input->file_size / 2.0);
    const int64_t lines =
        dio_min(dio_max((int64_t)likely, 2 * job->tuples->capacity), job->layout->entry_count);
    return dio_max(room, job->layout->symmetry == DIO_GENERAL ? lines : 2 * lines);
}

static GrB_Info parse_blocks(dio_tuples *tuples, const dio_layout *layout, dio_input *input,
                             share *shares)
{
    parse_job job = {.layout = layout, .input = input, .tuples = tuples, .shares = shares};
    for (;;) {
        DIO_CHECK(dio_input_take_block(input, &job.block));
        const int64_t bytes = dio_span_length(job.block);
        if (bytes == 0)
            break;
        const dio_tasks tasks = dio_tasks_for(bytes, (double)bytes);
        dio_run_tasks(tasks, count_lines, &job);

        int64_t room = tuples->count;
        for (share *part = job.shares; part < job.shares + tasks.count; part++) {
            part->lines_before = input->line;
            part->first = room;
            input->line += part->line_count;
            room += part->line_count;
        }
        if (room > tuples->capacity)
            DIO_CHECK(dio_tuples_reserve(tuples, layout, likely_need(&job, room)));

        dio_run_tasks(tasks, parse_share, &job);
        for (int number = 0; number < tasks.count; number++)
            DIO_CHECK(accept_share(&job, &job.shares[number]));
    }
    if (layout->format == DxB_FILE_MATRIX_MARKET && tuples->count < layout->entry_count)
        return refuse_early_end(&job, input->line, tuples->count);
    return GrB_SUCCESS;
}

GrB_Info dio_parse_entries(dio_tuples *tuples, const dio_layout *layout, dio_input *input)
{
    share *shares;
    DIO_CHECK(DIO_NEW_ZEROED(shares, DIO_MAX_TASKS));
    const GrB_Info info = parse_blocks(tuples, layout, input, shares);
    dio_free(shares);
    return info;
}
