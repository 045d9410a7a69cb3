/* Parsing the lines of entries, in parallel.
 *
 * Each block of lines is cut into shares. Counting their newlines tells every share the number of
 * its first line, and a place in the tuples with room for an entry from each line. The shares are
 * then parsed at once, and look up the ids that are kept as text. Last, in the file's order, new
 * ids join the table, and the shares are closed up where blank lines and comments left gaps. */
#include "cpu/support/tasks.h"
#include "io/number.h"
#include "io/standalone/cell.h"
#include "io/tuples.h"
#include "plan/route.h"

typedef struct {
    dio_span text;
    int64_t lines_before, line_count;
    int64_t first, count; /* its tuples */
    int64_t extent[2];
    dio_mention *mentions; /* with room for two a line */
    int64_t mention_count, skipped_lines;
    bool is_weighted;
    GrB_Info info;
} share;

typedef struct {
    const dio_layout *layout;
    const dio_input *input;
    dio_tuples *tuples;
    int64_t small_numbers; /* those below this are their own keys */
    dio_span block;
    share *shares;
    dio_mention *mentions;
    int64_t mention_capacity;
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
    if (layout->first_index == 0) {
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

/* Any text is a label, but for what a spreadsheet leaves of one that it has spoiled. */
static GrB_Info check_label(const parse_job *job, int64_t line, dio_span label)
{
    const int64_t length = dio_span_length(label);
    const char *fault = NULL;
    int64_t number;
    if (length == 0 || memchr(label.begin, 0, length))
        fault = length == 0 ? "is empty" : "has a null byte";
    else if (*label.begin == '#' && dio_is_spreadsheet_error(label))
        fault = "is a spreadsheet's error";
    else if ((unsigned char)*label.begin > '9' || !dio_is_number(label))
        return GrB_SUCCESS;
    else if (memchr(label.begin + 1, '+', length - 1))
        fault = dio_parse_index(&number, label);
    else if (job->layout->columns_assumed && memchr(label.begin, '.', length) &&
             dio_parse_index(&number, label))
        fault = "may be a weight: say which columns hold the ids, as in --columns 1,2";
    return fault ? DIO_REFUSE(job->input, line, "the vertex id '%.*s' %s", DIO_QUOTE(label), fault)
                 : GrB_SUCCESS;
}

/* The quote that the field stood in, if it has something to undo. */
static char quote_to_undo(const parse_job *job, const char *line_begin, dio_span field)
{
    const char *before = field.begin;
    while (before > line_begin && before[-1] == ' ' && job->layout->separator != DIO_BLANKS)
        before--;
    if (before == line_begin || (before[-1] != '"' && before[-1] != '\''))
        return 0;
    const bool has_any = memchr(field.begin, before[-1], dio_span_length(field)) ||
                         dio_lines_in(job->input, field) > 1;
    return has_any ? before[-1] : '\0';
}

static inline GrB_Info parse_id(const parse_job *job, share *part, int64_t line, dio_span text,
                                dio_span field, int axis)
{
    dio_key *key = &job->tuples->keys[axis][part->first + part->count];
    const bool is_label = dio_ids_are_labels(job->layout);
    int64_t number;
    if (is_label) { /* Web pages leave no-break spaces around what is copied from them. */
        while (dio_span_length(field) >= 2 && (*field.begin == '\xc2' || field.end[-1] == '\xa0') &&
               (dio_take_prefix(&field, "\xc2\xa0") || dio_take_suffix(&field, "\xc2\xa0")))
            field = dio_trim(field);
        number = dio_plain_number(field);
    } else {
        DIO_CHECK(parse_index(&number, job, line, field, axis));
    }
    if (number < job->small_numbers) {
        *key = (dio_key)number;
        part->extent[axis] = dio_max(part->extent[axis], number + 1);
        return GrB_SUCCESS;
    }
    if (is_label)
        DIO_CHECK(check_label(job, line, field));
    const char quote = quote_to_undo(job, text.begin, field);
    field.begin += *field.begin == '\'' && dio_looks_like_formula(field.begin, field.end);
    part->mentions[part->mention_count++] =
        (dio_mention){field.begin, key, dio_span_length(field), quote};
    return GrB_SUCCESS;
}

/* The mirror image of an entry must exist: in the type, and on the diagonal as the entry itself. */
static GrB_Info check_skew(const parse_job *job, int64_t line, const char *value,
                           const dio_line_fields *fields)
{
    const dio_type *type = job->layout->type;
    int64_t i = 0, j = 0;
    const bool on_diagonal = job->layout->index_fields[1] != DIO_NO_FIELD &&
                             !dio_parse_index(&i, fields->at[0]) &&
                             !dio_parse_index(&j, fields->at[1]) && i == j;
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

static GrB_Info parse_direction(bool *two_way, const parse_job *job, int64_t line,
                                const dio_line_fields *fields)
{
    const int column = job->layout->direction_field;
    const dio_span type = column < fields->count ? fields->at[column] : dio_span_of("");
    *two_way = dio_is_two_way(type);
    if (*two_way || dio_span_is(type, "directed"))
        return GrB_SUCCESS;
    return DIO_REFUSE(job->input, line, "the type '%.*s' is neither Directed nor Undirected",
                      DIO_QUOTE(type));
}

static inline GrB_Info parse_entry(const parse_job *job, share *part, int64_t line, dio_span text,
                                   const dio_line_fields *fields, dio_span attributes)
{
    const dio_layout *layout = job->layout;
    const dio_tuples *tuples = job->tuples;
    const int64_t position = part->first + part->count;
    for (int axis = 0; axis < 2; axis++) {
        tuples->keys[axis][position] = 0;
        if (layout->index_fields[axis] != DIO_NO_FIELD)
            DIO_CHECK(
                parse_id(job, part, line, text, fields->at[layout->index_fields[axis]], axis));
    }
    if (tuples->two_way)
        DIO_CHECK(parse_direction(&tuples->two_way[position], job, line, fields));

    GxB_FC64_t unwanted; /* as large as any built-in value */
    char *value =
        tuples->values ? tuples->values + position * layout->type->size : (char *)&unwanted;
    if (layout->attribute[0]) {
        dio_span weight = dio_find_attribute(attributes, layout->attribute);
        part->is_weighted |= weight.begin != NULL;
        weight = weight.begin && tuples->values ? weight : dio_span_of("1");
        DIO_CHECK(dio_parse_weight(value, layout, job->input, line, &weight));
    } else if (layout->value_field != DIO_NO_FIELD &&
               (tuples->values || !dio_is_edge_list(layout->format))) {
        DIO_CHECK(
            dio_parse_weight(value, layout, job->input, line, &fields->at[layout->value_field]));
    }
    if (layout->symmetry == DIO_SKEW_SYMMETRIC)
        DIO_CHECK(check_skew(job, line, value, fields));
    part->count++;
    return GrB_SUCCESS;
}

/* Files that were joined repeat their header. In DIMACS, n describes a vertex. */
static bool is_skipped(const dio_layout *layout, dio_span line)
{
    line = dio_trim(line);
    if (line.begin == line.end)
        return false;
    if (layout->format == DxB_FILE_DIMACS && *line.begin && strchr("cCnN", *line.begin))
        return true;
    if (*line.begin == '\xef')
        dio_take_prefix(&line, "\xef\xbb\xbf");
    return line.begin == line.end || dio_is_comment_among_edges(layout, line) ||
           (*line.begin == layout->header[0] && !layout->columns_assumed &&
            dio_span_is(line, layout->header));
}

/* `before` is how many entries are known to precede the share's. */
static GrB_Info parse_lines(const parse_job *job, share *part, int64_t before)
{
    const dio_layout *layout = job->layout;
    dio_line_fields fields;
    int64_t next_line = part->lines_before + 1;
    part->count = part->mention_count = part->skipped_lines = 0;
    for (dio_span rest = part->text; rest.begin < rest.end;) {
        dio_span text = dio_take_line(&rest), attributes = {text.end, text.end};
        const int64_t line = next_line;
        next_line += dio_lines_in(job->input, text);
        if (dio_span_length(text) > DIO_LONGEST_LINE)
            return dio_refuse_long_line(job->input, line);
        if (!dio_is_digit(*text.begin) && is_skipped(layout, text)) {
            part->skipped_lines++;
            continue;
        }
        if (layout->has_attributes)
            attributes = dio_take_attributes(&text);
        dio_split_line(&fields, text, layout->separator);
        if (fields.count == 0)
            continue;

        if (before + part->count == layout->entry_count)
            return DIO_REFUSE(job->input, line,
                              "the file goes on after the %lld entries that it declares",
                              (long long)layout->entry_count);
        if (fields.count < layout->least_fields && text.end == job->input->cut &&
            layout->entry_count < INT64_MAX)
            return refuse_early_end(job, line, before + part->count);
        if (fields.count < layout->least_fields || fields.count > layout->most_fields)
            return refuse_field_count(job, line, text, fields.count);
        if (layout->tag && (dio_span_length(fields.at[0]) != 1 ||
                            dio_lower_case(*fields.at[0].begin) != layout->tag))
            return DIO_REFUSE(job->input, line, "'%.*s' does not start with %c, as an edge does",
                              DIO_QUOTE(dio_trim(text)), layout->tag);
        DIO_CHECK(parse_entry(job, part, line, text, &fields, attributes));
    }
    return GrB_SUCCESS;
}

/* The first line that starts at this offset of the block or later. */
static const char *line_from(const parse_job *job, int64_t offset)
{
    return offset == 0 ? job->block.begin
                       : (const char *)rawmemchr(job->block.begin + offset - 1, '\n') + 1;
}

static void count_lines(void *context, dio_task task)
{
    const parse_job *job = context;
    const dio_span text = {line_from(job, task.begin), line_from(job, task.end)};
    int64_t count = dio_lines_in(job->input, text) - 1;
    /* In runs short enough for a sum in one byte, which compilers turn into vector code. */
    for (const char *run = text.begin; run < text.end;) {
        const int length = (int)dio_min(text.end - run, 224);
        uint8_t sum = 0;
        for (int k = 0; k < length; k++)
            sum += run[k] == '\n';
        count += sum;
        run += length;
    }
    job->shares[task.number] = (share){.text = text, .line_count = count};
}

static void parse_share(void *context, dio_task task)
{
    const parse_job *job = context;
    share part = job->shares[task.number]; /* Neighbours in the array share cache lines. */
    part.info = parse_lines(job, &part, 0);
    part.mention_count = dio_ids_find(&job->tuples->ids, part.mentions, part.mention_count);
    job->shares[task.number] = part;
}

static void close_up(void *array, size_t size, int64_t to, const share *part)
{
    if (array && to < part->first)
        memmove((char *)array + to * size, (char *)array + part->first * size, part->count * size);
}

/* Appends a parsed share to the tuples before it. */
static GrB_Info accept_share(const parse_job *job, share *part)
{
    dio_tuples *tuples = job->tuples;
    /* Parsing a faulty share again gives the first fault of the file, as this thread's error. */
    const int64_t before = tuples->before + tuples->count;
    if (part->info != GrB_SUCCESS || part->count > job->layout->entry_count - before)
        DIO_CHECK(parse_lines(job, part, before));
    DIO_CHECK(dio_ids_add(&tuples->ids, part->mentions, part->mention_count));

    for (int axis = 0; axis < 2; axis++) {
        close_up(tuples->keys[axis], sizeof(dio_key), tuples->count, part);
        tuples->extent[axis] = dio_max(tuples->extent[axis], part->extent[axis]);
    }
    close_up(tuples->values, job->layout->type->size, tuples->count, part);
    close_up(tuples->two_way, sizeof(bool), tuples->count, part);
    tuples->count += part->count;
    tuples->skipped_lines += part->skipped_lines;
    tuples->is_weighted |= part->is_weighted;
    return GrB_SUCCESS;
}

static GrB_Info parse_block(parse_job *job, dio_input *input)
{
    const int64_t bytes = dio_span_length(job->block);
    const dio_tasks tasks = dio_tasks_for(bytes, (double)bytes);
    share *const end = job->shares + tasks.count;
    dio_run_tasks(tasks, count_lines, job);

    int64_t lines = 0;
    for (const share *part = job->shares; part < end; part++)
        lines += part->line_count;
    DIO_CHECK(dio_tuples_reserve(job->tuples, job->layout, job->tuples->count + lines));
    if (2 * lines > job->mention_capacity) {
        dio_free(job->mentions);
        DIO_CHECK(DIO_NEW(job->mentions, job->mention_capacity = 2 * lines + lines / 2));
    }
    lines = 0;
    for (share *part = job->shares; part < end; lines += part++->line_count) {
        part->lines_before = input->line + lines;
        part->first = job->tuples->count + lines;
        part->mentions = job->mentions + 2 * lines;
    }
    input->line += lines;

    dio_run_tasks(tasks, parse_share, job);
    for (share *part = job->shares; part < end; part++)
        DIO_CHECK(accept_share(job, part));
    return GrB_SUCCESS;
}

GrB_Info dio_parse_lines(dio_tuples *tuples, const dio_layout *layout, dio_input *input)
{
    GrB_Info info;
    const int64_t size = dio_max(layout->size[0], layout->size[1]);
    const bool is_filled = layout->entry_count < INT64_MAX && size <= INT32_MAX &&
                           size / DIO_ROWS_PER_ENTRY <= layout->entry_count;
    parse_job job = {.layout = layout,
                     .input = input,
                     .tuples = tuples,
                     .small_numbers = is_filled ? size : DIO_SMALL_NUMBERS};
    tuples->is_weighted = layout->value_field != DIO_NO_FIELD;

    DIO_TRY(DIO_NEW(job.shares, DIO_MAX_TASKS));
    for (;;) {
        DIO_TRY(dio_input_take_block(input, &job.block));
        if (dio_span_length(job.block) == 0)
            break;
        DIO_TRY(parse_block(&job, input));
        dio_expect_entries(tuples->count);
    }

cleanup:
    dio_free(job.shares);
    dio_free(job.mentions);
    return info;
}

GrB_Info dio_parse_entries(dio_tuples *tuples, const dio_layout *layout, dio_input *input)
{
    DIO_CHECK((tuples->parts ? tuples->parts->parse : dio_parse_lines)(tuples, layout, input));
    if (dio_entries_in_file(tuples) < layout->entry_count &&
        (layout->format == DxB_FILE_MATRIX_MARKET || layout->entry_count < INT64_MAX))
        return refuse_early_end(&(parse_job){layout, input, .tuples = tuples}, input->line,
                                dio_entries_in_file(tuples));
    return GrB_SUCCESS;
}
