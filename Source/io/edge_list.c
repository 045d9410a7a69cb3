/* The head of an edge list, which has no standard. Comments, titles and a header of column names
 * may come before the first edge; that edge tells the separator, and the header what each column
 * holds. Wherever two readings are likely, the file is refused. */
#include "core/text.h"
#include "io/fields.h"
#include "io/layout.h"
#include "io/number.h"

enum { MOST_TITLES = 20 };

#define CHOOSE_COLUMNS "say which are source, target and weight with the columns option"

/* ---- What the names of columns mean ---- */

typedef enum { SOURCE, TARGET, WEIGHT, IGNORED, NUMBERING, UNKNOWN } role;

static role role_of(dio_span name)
{
    static const char *const names[] = {
        [SOURCE] = "source src from start origin source_id src_id from_id fromnodeid from_node row",
        [TARGET] = ("target dst dest to end destination target_id dst_id to_id tonodeid to_node "
                    "col column"),
        [WEIGHT] = "weight weights value",
        [IGNORED] = "timestamp date type label",
        [NUMBERING] = "id index no edge_id"};
    if (dio_span_length(name) == 0 || dio_take_prefix(&name, "Unnamed: "))
        return IGNORED;
    for (role candidate = SOURCE; candidate < UNKNOWN; candidate++) {
        dio_line_fields words;
        dio_split_line(&words, dio_span_of(names[candidate]), DIO_BLANKS);
        for (int k = 0; k < words.count; k++)
            if (dio_spans_match(name, words.at[k]))
                return candidate;
    }
    return UNKNOWN;
}

static int count_named_ends(const dio_line_fields *header)
{
    int count = 0;
    for (int k = 0; k < header->count; k++)
        count += role_of(header->at[k]) <= TARGET;
    return count;
}

/* Known names take their roles, and other columns those that are left, in order. False if there is
 * more than one way to see it. */
static bool assign_roles(int columns[3], const dio_line_fields *header, int field_count)
{
    int others[DIO_MAX_FIELDS], other_count = 0, used = 0;
    bool numbered = false;
    for (int k = 0; k < field_count; k++) {
        const role found = header->count > 0 ? role_of(header->at[k]) : UNKNOWN;
        if (found <= WEIGHT && columns[found] != DIO_NO_FIELD)
            return false;
        if (found <= WEIGHT)
            columns[found] = k;
        else if (found == UNKNOWN || (found == NUMBERING && field_count == 2))
            others[other_count++] = k;
        else
            numbered |= found == NUMBERING;
    }
    const bool ends_named = columns[SOURCE] != DIO_NO_FIELD && columns[TARGET] != DIO_NO_FIELD;
    if (ends_named && columns[WEIGHT] != DIO_NO_FIELD)
        return true;
    for (role wanted = SOURCE; wanted <= WEIGHT && used < other_count; wanted++)
        if (columns[wanted] == DIO_NO_FIELD)
            columns[wanted] = others[used++];
    return used == other_count && (ends_named || !numbered) && columns[SOURCE] != DIO_NO_FIELD &&
           columns[TARGET] != DIO_NO_FIELD;
}

/* ---- Telling edges from the lines above them ---- */

static int count_numbers(const dio_line_fields *fields)
{
    int count = 0;
    for (int k = 0; k < fields->count; k++)
        count += dio_looks_like_number(fields->at[k]);
    return count;
}

/* What follows the first word, unless that only begins a field, as in "New York,0,1". */
static char find_separator(dio_span line)
{
    dio_span word = {dio_trim(line).begin, NULL};
    const char *next = word.begin;
    bool quoted = false, has_tab = false;
    for (; next < line.end && (quoted || !strchr(",;| \t", *next)); next++)
        quoted ^= *next == '"';
    for (word.end = next; next < line.end && dio_is_blank(*next); next++)
        has_tab |= *next == '\t';
    if (next < line.end && *next && strchr(",;|", *next))
        return *next;
    if (has_tab)
        return '\t';
    for (const char *other = ",;|\t"; *other && !dio_looks_like_number(word); other++) {
        dio_line_fields fields;
        dio_split_line(&fields, line, *other);
        if (count_numbers(&fields) >= 2)
            return *other;
    }
    return DIO_BLANKS;
}

/* A first edge that is damaged or has words behind it must not pass for a title, so a line with a
 * number is an edge unless it reads like a sentence. */
static bool looks_like_edge(const dio_line_fields *fields, char separator)
{
    for (int k = 1; k < fields->count; k++)
        if (dio_looks_like_number(fields->at[k - 1]) && dio_looks_like_number(fields->at[k]))
            return true;
    const int numbers = count_numbers(fields);
    return numbers > 0 &&
           (separator != DIO_BLANKS || fields->count <= 3 || 2 * numbers >= fields->count);
}

/* The lines of words above the first edge. */
typedef struct {
    int count;
    int64_t lines[2]; /* the numbers of the last, and of the one before */
    dio_text texts[2];
    /* From the latest comment that is a header, as in "# target source". */
    int commented_count, commented_columns[3];
} titles;

static dio_span title_text(const titles *above, int k)
{
    return dio_span_of(above->texts[k].characters ? above->texts[k].characters : "");
}

static GrB_Info remember_title(titles *above, dio_span line, int64_t number)
{
    dio_text_release(&above->texts[1]);
    above->texts[1] = above->texts[0];
    above->texts[0] = (dio_text){0};
    above->lines[1] = above->lines[0];
    above->lines[0] = number;
    above->count++;
    dio_text_append(&above->texts[0], "%.*s", (int)dio_span_length(line), line.begin);
    return above->texts[0].info;
}

/* A comment may say anything, so it must name both ends, and only its last name may be unknown. */
static void remember_comment(titles *above, dio_span comment)
{
    const dio_span text = dio_comment_text(comment);
    const char separator = find_separator(text);
    int columns[] = {DIO_NO_FIELD, DIO_NO_FIELD, DIO_NO_FIELD};
    dio_line_fields names;
    dio_split_line(&names, text, separator == '\t' ? DIO_BLANKS : separator);
    for (int k = 0; k < names.count - 1; k++)
        if (role_of(names.at[k]) == UNKNOWN)
            return;
    if (count_named_ends(&names) == 2 && assign_roles(columns, &names, names.count)) {
        above->commented_count = names.count;
        memcpy(above->commented_columns, columns, sizeof columns);
    }
}

/* Stops at the first edge and shows it, or returns GrB_NO_VALUE. */
static GrB_Info find_first_edge(dio_span *line, titles *above, dio_layout *layout, dio_input *input)
{
    for (; above->count <= MOST_TITLES; dio_input_take_line(input)) {
        DIO_CHECK(dio_input_peek_line(input, line));
        if (dio_is_matrix_market_banner(*line))
            return DIO_REFUSE(input, input->line + 1,
                              "a Matrix Market banner, in what began as an edge list");
        if (dio_is_comment(*line)) {
            DIO_CHECK(dio_read_note(layout, input, *line));
            remember_comment(above, *line);
            continue;
        }
        dio_line_fields fields;
        layout->separator = find_separator(*line);
        dio_split_line(&fields, *line, layout->separator);
        if (looks_like_edge(&fields, layout->separator))
            return GrB_SUCCESS;
        if (fields.count > 0)
            DIO_CHECK(remember_title(above, *line, input->line + 1));
    }
    return GrB_NO_VALUE;
}

/* ---- Choosing the columns ---- */

static GrB_Info take_chosen_columns(int columns[3], const dio_input *input,
                                    const dio_line_fields *header)
{
    dio_line_fields chosen;
    dio_split_line(&chosen, dio_span_of(input->options->columns), ',');
    if (chosen.count < 2 || chosen.count > 3)
        return DIO_REFUSE(input, 0,
                          "the columns option, '%s', is not source,target or source,target,weight",
                          input->options->columns);
    for (int k = 0; k < chosen.count; k++) {
        int64_t number = 0;
        if (dio_parse_index(&number, chosen.at[k]))
            for (int field = header->count; field > 0; field--)
                number = dio_spans_match(header->at[field - 1], chosen.at[k]) ? field : number;
        if (number < 1 || number > DIO_MAX_FIELDS)
            return DIO_REFUSE(input, 0, "there is no column '%.*s'", DIO_QUOTE(chosen.at[k]));
        columns[k] = (int)number - 1;
    }
    return GrB_SUCCESS;
}

/* Leaves *header with the last title's names if that is a header, and with none otherwise. */
static GrB_Info find_header(dio_line_fields *header, const titles *above, const dio_input *input,
                            char separator, int field_count)
{
    const bool by_blanks = separator == DIO_BLANKS;
    dio_split_line(header, title_text(above, 1), separator);
    if (!by_blanks && header->count >= field_count && !input->options->columns)
        return DIO_REFUSE(input, above->lines[0],
                          "'%.*s' is a second header, or an edge between names in place of numbers",
                          DIO_QUOTE(dio_trim(title_text(above, 0))));

    const dio_span text = title_text(above, 0);
    dio_split_line(header, text, separator);
    if (!by_blanks && header->count == field_count && looks_like_edge(header, separator))
        return DIO_REFUSE(input, above->lines[0],
                          "'%.*s' is a title with a number, or an edge with a name",
                          DIO_QUOTE(dio_trim(text)));
    /* Blanks part the words of a title too, so names between them need more to show for it. */
    const bool is_header =
        header->count > 1 && (!by_blanks || *text.begin == '"' ||
                              (header->count <= field_count && count_named_ends(header) > 0));
    if (is_header && header->count < field_count && !input->options->columns)
        return DIO_REFUSE(input, above->lines[0],
                          "the header names %d columns but the edges have %d: " CHOOSE_COLUMNS,
                          header->count, field_count);
    if (!is_header && header->count != field_count)
        header->count = 0;
    return GrB_SUCCESS;
}

static GrB_Info choose_columns(dio_layout *layout, const titles *above, const dio_input *input,
                               dio_span edge)
{
    int columns[] = {DIO_NO_FIELD, DIO_NO_FIELD, DIO_NO_FIELD};
    dio_line_fields fields, header;

    /* Tabs are often mixed with spaces. They stand alone only under a header that has them. */
    const bool tabbed = layout->separator == '\t';
    if (tabbed && !strchr(title_text(above, 0).begin, '\t'))
        layout->separator = DIO_BLANKS;
    layout->format = tabbed                            ? DxB_FILE_TSV
                     : layout->separator == DIO_BLANKS ? DxB_FILE_EDGE_LIST
                                                       : DxB_FILE_CSV;

    dio_split_line(&fields, edge, layout->separator);
    if (fields.count < 2)
        return DIO_REFUSE(input, input->line + 1, "'%.*s' is not an edge, which has two vertex ids",
                          DIO_QUOTE(dio_trim(edge)));
    DIO_CHECK(find_header(&header, above, input, layout->separator, fields.count));
    layout->most_fields = header.count > 0 ? header.count : fields.count;

    if (input->options->columns) {
        DIO_CHECK(take_chosen_columns(columns, input, &header));
        if (header.count == 0 || header.count < fields.count)
            layout->most_fields = DIO_MAX_FIELDS;
    } else if (header.count == 0 && above->commented_count == fields.count) {
        memcpy(columns, above->commented_columns, sizeof columns);
    } else if (assign_roles(columns, &header, layout->most_fields)) {
        layout->columns_assumed = count_named_ends(&header) == 0;
    } else {
        return DIO_REFUSE(input, header.count > 0 ? above->lines[0] : input->line + 1,
                          "it is not clear what the %d columns hold: " CHOOSE_COLUMNS,
                          layout->most_fields);
    }
    layout->index_fields[0] = columns[SOURCE];
    layout->index_fields[1] = columns[TARGET];
    layout->value_field = columns[WEIGHT];
    layout->least_fields =
        1 + (int)dio_max(dio_max(columns[SOURCE], columns[TARGET]), columns[WEIGHT]);
    /* Between blanks, a missing field would shift those behind it unseen. */
    if (layout->separator == DIO_BLANKS && layout->most_fields < DIO_MAX_FIELDS)
        layout->least_fields = (int)dio_max(layout->least_fields, layout->most_fields);
    return GrB_SUCCESS;
}

GrB_Info dio_read_edge_list_head(dio_layout *layout, dio_input *input)
{
    titles above = {0};
    dio_span edge;
    *layout = (dio_layout){.format = DxB_FILE_EDGE_LIST,
                           .decimal_point = input->options->decimal_comma ? ',' : '.',
                           .value_field = DIO_NO_FIELD,
                           .type = &dio_types[DIO_FP64],
                           .size = {-1, -1},
                           .entry_count = INT64_MAX};

    GrB_Info info = find_first_edge(&edge, &above, layout, input);
    if (info == GrB_SUCCESS)
        info = choose_columns(layout, &above, input, edge);
    else if (info == GrB_NO_VALUE && above.count > 1)
        info = DIO_REFUSE(
            input, above.lines[0],
            "'%.*s' is not an edge, nor is any line before it: vertex ids must be numbers",
            DIO_QUOTE(dio_trim(title_text(&above, 0))));
    else if (info == GrB_NO_VALUE) /* Only a note of its size tells an empty graph from a mishap. */
        info = layout->size[0] >= 0 ? GrB_SUCCESS : DIO_REFUSE(input, 0, "the file has no edges");
    dio_text_release(&above.texts[0]);
    dio_text_release(&above.texts[1]);
    return info;
}
