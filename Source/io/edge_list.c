/* The head of an edge list, which has no standard: comments, titles and a header may come before
 * the first edge. A sample of the first lines tells the separator, and where the edges begin. */
#include "io/layout.h"
#include "io/number.h"

#include <stdio.h>

enum { MOST_TITLES = 20, SAMPLED_LINES = 48, NONE = -1 };

typedef struct {
    const dio_layout *layout;
    const dio_input *input;
    int count;
    dio_span lines[SAMPLED_LINES];
} sample;

bool dio_is_comment_among_edges(const dio_layout *layout, dio_span line)
{
    if (!dio_is_comment(line))
        return false;
    dio_line_fields fields;
    line = dio_trim(line);
    if (!layout->has_text_first || dio_comment_text(line).begin != line.begin + 1)
        return true;
    dio_take_attributes(&line);
    dio_split_line(&fields, line, layout->separator);
    return fields.count < 2 ||
           (layout->separator == DIO_BLANKS && fields.count != layout->least_fields);
}

static const dio_line_fields *split(dio_line_fields *fields, dio_span line, char separator)
{
    dio_take_attributes(&line);
    dio_split_line(fields, line, separator);
    return fields;
}

static const dio_line_fields *fields_of(dio_line_fields *fields, const sample *s, int k)
{
    return split(fields, s->lines[k], s->layout->separator);
}

static void take_sample(sample *s, bool with_comments)
{
    dio_line_fields fields;
    s->count = 0;
    for (dio_span text = s->input->unread; text.begin < text.end && s->count < SAMPLED_LINES;) {
        s->lines[s->count] = dio_take_line(&text);
        s->count += fields_of(&fields, s, s->count)->count > 0 &&
                    (with_comments || !dio_is_comment_among_edges(s->layout, s->lines[s->count]));
    }
}

static int count_numbers(const dio_line_fields *fields)
{
    int count = 0;
    for (int k = 0; k < fields->count; k++)
        count += dio_is_number(fields->at[k]);
    return count;
}

/* Where two numbers in a row begin, or NONE. */
static int find_two_numbers(const dio_line_fields *fields)
{
    for (int k = 0; k + 1 < fields->count; k++)
        if (dio_is_number(fields->at[k]) && dio_is_number(fields->at[k + 1]))
            return k;
    return NONE;
}

static bool leaves_quote_open(dio_span field)
{
    bool is_open = false;
    for (const char *c = field.begin; c < field.end; c++)
        is_open ^= *c == '"';
    return is_open;
}

/* The one that cuts the most lines. Blanks count less, since names have them too; a line counts
 * more if it then starts with two numbers, and most if it is a header. */
static char choose_separator(const sample *s)
{
    char best = DIO_BLANKS;
    int most = 0;
    for (const char *separator = "\t;|, "; *separator; separator++) {
        int points = 0;
        for (int k = 0; k < s->count; k++) {
            dio_line_fields fields;
            if (split(&fields, s->lines[k], *separator)->count >= 2 &&
                !leaves_quote_open(fields.at[0]))
                points += (*separator == DIO_BLANKS ? 1 : 2) +
                          2 * (find_two_numbers(&fields) == 0) +
                          2 * SAMPLED_LINES *
                              (k < 3 && fields.count <= 3 && dio_names_both_ends(&fields));
        }
        best = points > most ? *separator : best;
        most = (int)dio_max(points, most);
    }
    return best;
}

/* Whether a line has both ends among its names, or a name from the columns option. Between blanks a
 * title may have the words "from" and "to" too, but it has more words than the line below. */
static bool is_plainly_header(const sample *s, int line)
{
    const char *columns = s->input->options->columns;
    dio_line_fields names, others;
    if (find_two_numbers(fields_of(&names, s, line)) != NONE && !dio_names_start_with_pair(&names))
        return false;
    if (s->layout->separator == DIO_BLANKS && line + 1 < s->count &&
        names.count > fields_of(&others, s, line + 1)->count)
        return false;
    dio_split_line(&others, dio_span_of(columns ? columns : ""), ',');
    for (int c = 0; c < others.count; c++)
        for (int k = 0; k < names.count && !dio_is_number(others.at[c]); k++)
            if (dio_spans_match(names.at[k], others.at[c]))
                return true;
    return dio_names_both_ends(&names);
}

/* A line of words is a header if one of them stands above numbers, or if it has a pair like node1
 * and node2 that the edges do not use. An edge's own ids may come again, so no header's do. */
static bool seems_header(const sample *s, int k)
{
    dio_line_fields names, below;
    int numbers[DIO_MAX_FIELDS] = {0}, filled[DIO_MAX_FIELDS] = {0};
    const dio_span first = fields_of(&names, s, k)->at[0];
    if (first.begin == first.end) /* pandas and R leave the column of row numbers unnamed */
        return true;
    if (count_numbers(&names) > 0)
        return false;
    for (int other = k + 1; other < s->count; other++) {
        fields_of(&below, s, other);
        for (int column = 0; column < below.count; column++) {
            if (column < 2 && column < names.count &&
                dio_spans_match(below.at[column], names.at[!column]))
                return false;
            numbers[column] += dio_is_number(below.at[column]);
            filled[column] += dio_span_length(below.at[column]) > 0;
        }
    }
    for (int column = 0; column < names.count; column++)
        if (10 * numbers[column] > 9 * filled[column])
            return true;
    const dio_span rest = {s->lines[k].end, s->input->unread.end};
    return dio_names_start_with_pair(&names) &&
           !memmem(rest.begin, dio_span_length(rest), first.begin, dio_span_length(first) - 1);
}

/* Counts the titles: the lines above a plain header; or else lone words, and lines that have
 * another width than the numbers below them and are not their header. */
static GrB_Info count_titles(int *count, const sample *s)
{
    dio_line_fields fields;
    int header = NONE, numbers = NONE, width = 0;
    for (int k = 0; k < s->count && k <= MOST_TITLES + 1 && numbers == NONE; k++) {
        const bool has_numbers = find_two_numbers(fields_of(&fields, s, k)) != NONE;
        if (header == NONE && is_plainly_header(s, k))
            header = k;
        numbers = has_numbers ? k : NONE;
        width = has_numbers || header == k ? fields.count : width;
    }
    for (*count = 0; *count < s->count && *count != header && *count != numbers; ++*count) {
        const bool has_number = count_numbers(fields_of(&fields, s, *count)) > 0;
        if (header != NONE && numbers == NONE && fields.count == width)
            return DIO_REFUSE(s->input, 0,
                              "'%.*s' may be a title or an edge: start a title with #, or give "
                              "--no-header",
                              DIO_QUOTE(dio_trim(s->lines[*count])));
        const bool may_be_header =
            *count == numbers - 1 && !has_number &&
            (s->layout->separator != DIO_BLANKS || *dio_trim(s->lines[*count]).begin == '"' ||
             dio_names_start_with_pair(&fields));
        const bool is_title = fields.count == 1
                                  ? !has_number
                                  : numbers != NONE && fields.count != width && !may_be_header;
        if (header == NONE && (!is_title || *count == MOST_TITLES))
            break;
    }
    return GrB_SUCCESS;
}

/* A comment may say anything, so it is kept for a header only if it starts with a pair of names. */
static void keep_if_header(dio_layout *layout, dio_span comment)
{
    char words[sizeof layout->header];
    dio_line_fields names;
    snprintf(words, sizeof words, "%.*s", (int)dio_span_length(comment), comment.begin);
    for (char *c = words; *c; c++)
        *c = dio_is_separator(*c) ? ' ' : *c;
    dio_split_line(&names, dio_span_of(words), DIO_BLANKS);
    if (count_numbers(&names) == 0 && !strchr(words, '>') && dio_names_start_with_pair(&names))
        memcpy(layout->header, words, sizeof words);
}

/* Takes the lines before `until`, or if that is null those comments that cannot be edges. */
static GrB_Info take_head(dio_layout *layout, dio_input *input, const char *until)
{
    GrB_Info info;
    for (dio_span line; (info = dio_input_peek_line(input, &line)) == GrB_SUCCESS;
         dio_input_take_line(input)) {
        const dio_span text = dio_comment_text(line);
        if (dio_is_matrix_market_banner(line))
            return DIO_REFUSE(input, input->line + 1,
                              "a Matrix Market banner, in what began as an edge list");
        if (until ? line.begin >= until
                  : !dio_is_comment(line) || text.begin == dio_trim(line).begin + 1)
            return GrB_SUCCESS;
        if (!dio_is_comment(line))
            continue;
        DIO_CHECK(dio_read_note(layout, input, line));
        keep_if_header(layout, text);
    }
    return info == GrB_NO_VALUE ? GrB_SUCCESS : info;
}

static void find_separator(dio_layout *layout, sample *s)
{
    dio_line_fields last;
    take_sample(s, false);
    const bool is_all_marked = s->count == 0; /* Every source may be a hashtag. */
    if (is_all_marked)
        take_sample(s, true);
    layout->separator = choose_separator(s);
    layout->format = layout->separator == '\t'         ? DxB_FILE_TSV
                     : layout->separator == DIO_BLANKS ? DxB_FILE_EDGE_LIST
                                                       : DxB_FILE_CSV;
    int k = s->count - 1;
    while (k >= 0 && fields_of(&last, s, k)->count == 0)
        k--;
    layout->has_text_first = k >= is_all_marked && !dio_is_number(last.at[0]);
    layout->least_fields = k >= 0 ? last.count : 0;
    take_sample(s, false);
}

/* Tabs between numbers are often mixed with spaces, or doubled to line the columns up. */
static bool has_only_numbers(const sample *s)
{
    dio_line_fields fields;
    for (int k = 0; k < s->count; k++)
        if (count_numbers(split(&fields, s->lines[k], DIO_BLANKS)) < fields.count)
            return false;
    return true;
}

/* Gephi's column Type, unless it holds other types than directions. */
static int find_direction(const sample *s, const dio_line_fields *header)
{
    dio_line_fields fields;
    for (int column = 0; column < header->count; column++)
        for (int k = 0; k < s->count && dio_span_is(header->at[column], "type"); k++)
            if (column < fields_of(&fields, s, k)->count &&
                (dio_span_is(fields.at[column], "directed") || dio_is_two_way(fields.at[column])))
                return column;
    return DIO_NO_FIELD;
}

GrB_Info dio_read_edge_list_head(dio_layout *layout, dio_input *input)
{
    const DxB_FileOptions *options = input->options;
    sample s = {.layout = layout, .input = input};
    dio_line_fields header = {0}, edge;
    int titles = 0;

    layout->decimal_point = options->decimal_comma ? ',' : '.';
    DIO_CHECK(take_head(layout, input, NULL));
    DIO_CHECK(dio_input_look_ahead(input));
    find_separator(layout, &s);
    if (layout->separator == '\t' && !options->columns && has_only_numbers(&s))
        layout->separator = DIO_BLANKS;
    /* Under the comment that Dioid writes for a header, only edges follow. */
    const bool is_own =
        layout->separator == DIO_BLANKS && (strcmp(layout->header, "source target") == 0 ||
                                            strcmp(layout->header, "source target weight") == 0);
    const DxB_FileHeader rule =
        is_own && options->header == DxB_HEADER_AUTO ? DxB_HEADER_NO : options->header;
    if (rule != DxB_HEADER_NO)
        DIO_CHECK(count_titles(&titles, &s));
    const bool has_header =
        titles < s.count &&
        (rule == DxB_HEADER_AUTO ? is_plainly_header(&s, titles) || seems_header(&s, titles)
                                 : rule == DxB_HEADER_YES);
    const int first = titles + has_header;

    if (first >= s.count) { /* Only notes tell an empty graph from a mishap. */
        DIO_CHECK(take_head(layout, input, input->unread.end));
        return layout->size[0] >= 0 || layout->vertices.length > 0
                   ? GrB_SUCCESS
                   : DIO_REFUSE(input, 0, "the file has no edges");
    }
    DIO_CHECK(take_head(layout, input, s.lines[titles].begin));
    const int64_t line = input->line + 1;
    DIO_CHECK(take_head(layout, input, s.lines[first].begin));
    dio_span text = s.lines[first];
    layout->has_attributes = dio_span_length(dio_take_attributes(&text)) > 0;
    if (fields_of(&edge, &s, first)->count < 2)
        return DIO_REFUSE(input, input->line + 1, "'%.*s' is not an edge, which has two vertex ids",
                          DIO_QUOTE(dio_trim(text)));

    snprintf(layout->first_line, sizeof layout->first_line, "%.*s",
             (int)dio_span_length(s.lines[first]), s.lines[first].begin);

    if (has_header) {
        text = dio_trim(s.lines[titles]);
        snprintf(layout->header, sizeof layout->header, "%.*s", (int)dio_span_length(text),
                 text.begin);
        fields_of(&header, &s, titles);
    } else {
        dio_split_line(&header, dio_span_of(layout->header), DIO_BLANKS);
    }
    /* A line of counts, or pandas' 0,1,2, names nothing. */
    if (has_header ? count_numbers(&header) == header.count : header.count != edge.count)
        header.count = 0;
    layout->title_count = titles + (has_header && header.count == 0);
    layout->has_header = has_header || header.count > 0;
    layout->names_ends = dio_names_start_with_pair(&header) || dio_names_both_ends(&header);
    layout->direction_field = layout->is_graph ? find_direction(&s, &header) : DIO_NO_FIELD;
    return dio_choose_columns(layout, input, line, &header, &edge);
}
