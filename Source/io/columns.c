/* The roles of an edge list's columns. They come from the columns option, from names that mean
 * them, or from the convention for two or three columns without names. Anything else is refused. */
#include "io/layout.h"
#include "io/number.h"

#include <stdio.h>

enum { SOURCE, TARGET, WEIGHT, NAME_CAPACITY = 48 };

/* ---- What names mean ---- */

/* Each list has a blank before and after every word. */
static const char *const ends[] = {" source src from origin sender citing follower ",
                                   " target tgt dst dest destination to receiver recipient cited "
                                   "followee "};
static const char *const loose_ends[][2] = {{" start ", " end "}, {" row ", " col column "},
                                            {" 1 ", " 2 "},       {" 0 ", " 1 "},
                                            {" a ", " b "},       {" u ", " v "},
                                            {" i ", " j "}};
static const char *const second_and_third[] = {" 1 2 b ", " 2 3 c "};
/* In from_date and to_date, or src_port and dst_port, the pair is not one of vertices. */
static const char not_vertices[] =
    " date time year valid port type lat lon lng latitude longitude ";
static const char weights[] = " w wt wgt val value values dist len km meter meters metre metres "
                              "miles count freq frequency strength similarity duration price ";
static const char weight_words[] = " weight cost distance length amount score rating capacity ";
static const char asides[] = " edge index no key type label relation relationship predicate "
                             "interaction year month day t ts epoch since when created createdat "
                             "starttime endtime startdate enddate unixtime unixts ";
static const char aside_words[] = " unnamed timestamp datetime ";

typedef struct {
    char text[NAME_CAPACITY];
} name;

/* In lower case, without punctuation and without "id": From_Node_ID is "from". */
static name simplify(dio_span field)
{
    name simple = {""};
    dio_span kept = {simple.text, simple.text};
    for (const char *c = field.begin; c < field.end && dio_span_length(kept) < NAME_CAPACITY - 1;
         c++)
        if (dio_is_digit(*c) || (unsigned char)(dio_lower_case(*c) - 'a') < 26 || *c & 0x80)
            simple.text[kept.end++ - simple.text] = dio_lower_case(*c);
    dio_span rest = {kept.begin + (kept.begin < kept.end), kept.end};
    while (dio_take_suffix(&rest, "id") || dio_take_suffix(&rest, "node") ||
           dio_take_suffix(&rest, "vertex"))
        simple.text[rest.end - simple.text] = '\0';
    return simple;
}

static bool is_listed(const char *word, size_t length, const char *list)
{
    for (const char *found = list; length > 0 && (found = strchr(found, ' ')); found++)
        if (strncmp(found + 1, word, length) == 0 && found[length + 1] == ' ')
            return true;
    return false;
}

static bool is_one_of(name x, const char *list)
{
    return is_listed(x.text, strlen(x.text), list);
}

static bool starts_or_ends_with(name x, const char *list)
{
    const size_t length = strlen(x.text);
    for (size_t cut; (cut = strcspn(++list, " ")) > 0; list += cut)
        if (cut <= length &&
            (memcmp(x.text, list, cut) == 0 || memcmp(x.text + length - cut, list, cut) == 0))
            return true;
    return false;
}

static bool is_weight(name x)
{
    return is_one_of(x, weights) || starts_or_ends_with(x, weight_words);
}

static bool is_aside(name x)
{
    return !x.text[0] || is_one_of(x, asides) || is_one_of(x, " time date timeset ") ||
           starts_or_ends_with(x, aside_words);
}

/* Whether the names differ only in a first or last word, one from each list. */
static bool is_pair(name x, name y, const char *const lists[2])
{
    const size_t m = strlen(x.text), n = strlen(y.text);
    for (size_t stem = 0; stem < m && stem < n; stem++) {
        const char *tail = x.text + m - stem;
        if (memcmp(tail, y.text + n - stem, stem) == 0 && is_listed(x.text, m - stem, lists[0]) &&
            is_listed(y.text, n - stem, lists[1]))
            return !is_listed(tail, stem, not_vertices) && !strpbrk(tail, "0123456789");
        if (memcmp(x.text, y.text, stem) == 0 && is_listed(x.text + stem, m - stem, lists[0]) &&
            is_listed(y.text + stem, n - stem, lists[1]))
            return !is_listed(x.text, stem, not_vertices);
    }
    return false;
}

static bool is_loose_pair(name x, name y)
{
    for (int k = 0; k < DIO_LENGTH(loose_ends); k++)
        if (is_pair(x, y, loose_ends[k]))
            return true;
    return false;
}

static bool is_pair_either_way(name x, name y)
{
    return is_loose_pair(x, y) || is_loose_pair(y, x) || is_pair(x, y, ends) || is_pair(y, x, ends);
}

/* Counts the best pairs of a source and a target, and gives the first. A plain "source" is better
 * than "source_name". */
static int find_ends(int columns[2], const dio_line_fields *names)
{
    int counts[2] = {0, 0};
    for (int i = 0; i < names->count; i++) {
        const name x = simplify(names->at[i]);
        const bool may_be_source = starts_or_ends_with(x, ends[SOURCE]);
        const bool is_plain = is_one_of(x, ends[SOURCE]);
        for (int j = 0; may_be_source && j < names->count; j++)
            if (is_pair(x, simplify(names->at[j]), ends) && counts[is_plain]++ == 0 &&
                (is_plain || counts[true] == 0)) {
                columns[SOURCE] = i;
                columns[TARGET] = j;
            }
    }
    return counts[true] ? counts[true] : counts[false];
}

bool dio_names_both_ends(const dio_line_fields *names)
{
    int columns[2];
    return find_ends(columns, names) > 0;
}

bool dio_names_start_with_pair(const dio_line_fields *names)
{
    name first[2];
    int count = 0;
    for (int k = 0; k < names->count && count < 2; k++) {
        first[count] = simplify(names->at[k]);
        count += !is_weight(first[count]) && !is_aside(first[count]);
    }
    return count == 2 && is_pair_either_way(first[0], first[1]);
}

/* ---- Giving the roles ---- */

typedef struct {
    const dio_layout *layout;
    const dio_line_fields *header, *edge;
    bool wants_weights;
    int roles[3];
    int open[DIO_MAX_FIELDS], open_count; /* the columns whose names say nothing */
} choice;

/* Also one with thousands marked, so that its parser can say what is wrong. */
static bool holds_number(const choice *c, int column)
{
    if (column >= c->edge->count)
        return false;
    const dio_span field = c->edge->at[column];
    const char *next = field.begin;
    while (next < field.end && (dio_is_digit(*next) || *next == '.' || *next == ','))
        next++;
    return (next == field.end && next > field.begin) || dio_is_number(field);
}

/* A plain "weight" is better than other words for it. Returns how many columns could be it. */
static int sort_names(choice *c, int *numbering)
{
    int candidates = 0;
    bool is_named = false;
    for (int k = 0; k < c->header->count; k++) {
        const name x = simplify(c->header->at[k]);
        if (is_one_of(x, " weight weights ")) {
            candidates = is_named ? candidates + 1 : 1;
            is_named = true;
            c->roles[WEIGHT] = k;
        } else if (is_weight(x) && holds_number(c, k)) {
            if (!is_named && candidates++ == 0)
                c->roles[WEIGHT] = k;
        } else if (is_one_of(x, " id ")) {
            *numbering = k;
        } else if (!is_aside(x) ||
                   (c->header->count == 2 && x.text[0] && *numbering == DIO_NO_FIELD)) {
            c->open[c->open_count++] = k;
        }
    }
    return candidates;
}

static name open_name(const choice *c, int k)
{
    return simplify(c->header->at[c->open[k]]);
}

/* Sets the likeliest ends, and returns whether they are certain. */
static bool choose_ends(choice *c, int numbering)
{
    const int pairs = find_ends(c->roles, c->header);
    if (pairs > 0) { /* In person,company,from,to the last two are years. */
        const int first = (int)dio_min(c->roles[SOURCE], c->roles[TARGET]);
        const name source = simplify(c->header->at[c->roles[SOURCE]]);
        return pairs == 1 && (c->open_count < 2 || c->open[1] >= first ||
                              starts_or_ends_with(source, " source src "));
    }
    if (c->open_count == 1 && numbering != DIO_NO_FIELD) {
        c->roles[SOURCE] = (int)dio_min(numbering, c->open[0]);
        c->roles[TARGET] = (int)dio_max(numbering, c->open[0]);
        return true;
    }
    if (c->open_count < 2)
        return false;
    int at = 0;
    while (at + 1 < c->open_count && !is_pair_either_way(open_name(c, at), open_name(c, at + 1)))
        at++;
    const bool has_pair = at + 1 < c->open_count;
    at = has_pair ? at : 0;
    const name x = open_name(c, at), y = open_name(c, at + 1);
    const bool is_turned =
        is_loose_pair(y, x) || is_one_of(x, ends[TARGET]) || is_one_of(y, ends[SOURCE]);
    c->roles[SOURCE] = c->open[at + is_turned];
    c->roles[TARGET] = c->open[at + !is_turned];
    if (has_pair) /* V1,V2,V3,V4 are the columns of a table, or of an adjacency matrix. */
        return starts_or_ends_with(x, " node vertex ") ||
               (at == 0 && (c->open_count <= 3 || !is_pair(y, open_name(c, 2), second_and_third)));
    /* A matrix, unlike a graph, takes one more column for its values whatever its name. */
    return numbering == DIO_NO_FIELD &&
           c->open_count <= 2 + (!c->layout->is_graph && c->roles[WEIGHT] == DIO_NO_FIELD);
}

static bool choose_by_names(choice *c)
{
    int numbering = DIO_NO_FIELD, unknown = 0;
    const int candidates = sort_names(c, &numbering);
    if (!choose_ends(c, numbering) || c->roles[WEIGHT] == c->roles[SOURCE] ||
        c->roles[WEIGHT] == c->roles[TARGET])
        return false;
    for (const int *k = c->open; c->wants_weights && !candidates && k < c->open + c->open_count;
         k++)
        if (*k != c->roles[SOURCE] && *k != c->roles[TARGET] && holds_number(c, *k) &&
            !is_one_of(simplify(c->header->at[*k]), ends[SOURCE]) && !unknown++)
            c->roles[WEIGHT] = *k;
    return !c->wants_weights || (candidates <= 1 && unknown <= !c->layout->is_graph);
}

/* KONECT has the time in a fourth column. */
static bool choose_by_convention(choice *c)
{
    if (holds_number(c, WEIGHT))
        c->roles[WEIGHT] = WEIGHT;
    return c->edge->count == 2 ||
           (holds_number(c, WEIGHT) && (c->edge->count == 3 || c->layout->is_konect));
}

static GrB_Info choose_by_option(choice *c, dio_layout *layout, const dio_input *input)
{
    dio_line_fields chosen;
    dio_split_line(&chosen, dio_span_of(input->options->columns), ',');
    if (chosen.count < 2 || chosen.count > 3)
        return DIO_REFUSE(input, 0, "--columns %s is not source,target or source,target,weight",
                          input->options->columns);
    for (int k = 0; k < chosen.count; k++) {
        int64_t number = 0;
        const bool is_name = dio_parse_index(&number, chosen.at[k]);
        /* Names that are too few may belong to the first columns or to the last. */
        for (int field = c->header->count;
             is_name && c->header->count >= c->edge->count && field > 0; field--)
            number = dio_spans_match(c->header->at[field - 1], chosen.at[k]) ? field : number;
        if (is_name && k == WEIGHT && layout->has_attributes)
            snprintf(layout->attribute, sizeof layout->attribute, "%.*s", DIO_QUOTE(chosen.at[k]));
        else if (number < 1 || number > DIO_MAX_FIELDS)
            return DIO_REFUSE(input, 0, "there is no column '%.*s' in '%s'",
                              DIO_QUOTE(chosen.at[k]),
                              c->header->count > 0 ? layout->header : "a file without a header");
        else
            c->roles[k] = (int)number - 1;
    }
    return GrB_SUCCESS;
}

static GrB_Info refuse(const choice *c, const dio_input *input, int64_t line)
{
    const dio_line_fields *shown = c->header->count > 0 ? c->header : c->edge;
    const dio_span text =
        dio_trim(dio_span_of(shown == c->header ? c->layout->header : c->layout->first_line));
    const int source = c->roles[SOURCE] + 1, target = c->roles[TARGET] + 1;
    char other[64] = "";
    if (c->header->count > 0 && c->header->count < c->edge->count)
        return DIO_REFUSE(input, line,
                          "the header '%.*s' names %d columns but the edges have %d: give "
                          "--columns 1,2, or --columns 2,3 if the first only numbers the rows",
                          DIO_QUOTE(text), c->header->count, c->edge->count);
    if (c->roles[WEIGHT] != DIO_NO_FIELD)
        snprintf(other, sizeof other, ", or with weights --columns %d,%d,%d", source, target,
                 c->roles[WEIGHT] + 1);
    return DIO_REFUSE(input, line,
                      "it is not certain what the %d columns of '%.*s' hold: say which are the "
                      "source and the target, as in --columns %d,%d%s",
                      shown->count, (int)dio_min(dio_span_length(text), 400), text.begin, source,
                      target, other);
}

/* As in "source 2 (src), target 3 (dst), ignored 1 (time)". */
static void describe(dio_layout *layout, const choice *c, int width)
{
    static const char *const titles[] = {"source", "target", "weight", "direction", "ignored"};
    const int taken[] = {c->roles[SOURCE], c->roles[TARGET], c->roles[WEIGHT],
                         layout->direction_field};
    char *next = layout->columns, *const last = next + sizeof layout->columns - 96;
    for (int role = 0; role < DIO_LENGTH(titles); role++)
        for (int k = 0; k < width && next < last; k++) {
            const bool is_taken = k == taken[0] || k == taken[1] || k == taken[2] || k == taken[3];
            if (role < DIO_LENGTH(taken) ? k != taken[role] : is_taken)
                continue;
            next += snprintf(next, 20, "%s%s %d", role ? ", " : "", titles[role], k + 1);
            if (k < c->header->count && dio_span_length(c->header->at[k]) > 0)
                next += snprintf(next, 40, " (%.*s)",
                                 (int)dio_min(dio_span_length(c->header->at[k]), 32),
                                 c->header->at[k].begin);
        }
    snprintf(next, 36, "%s", c->header->count > 0 ? "" : "; no header");
}

GrB_Info dio_choose_columns(dio_layout *layout, const dio_input *input, int64_t line,
                            const dio_line_fields *header, const dio_line_fields *first_edge)
{
    const DxB_FileOptions *options = input->options;
    choice c = {.layout = layout,
                .header = header,
                .edge = first_edge,
                .wants_weights = options->weights != DxB_WEIGHTS_NONE,
                .roles = {0, 1, DIO_NO_FIELD}};
    if (options->columns)
        DIO_CHECK(choose_by_option(&c, layout, input));
    else if (header->count == 0 ? !choose_by_convention(&c)
                                : header->count < first_edge->count || !choose_by_names(&c))
        return refuse(&c, input, line);

    if (layout->has_attributes && !options->columns)
        strcpy(layout->attribute, "weight");
    layout->index_fields[0] = c.roles[SOURCE];
    layout->index_fields[1] = c.roles[TARGET];
    layout->value_field = c.roles[WEIGHT];
    layout->columns_assumed = !options->columns && header->count == 0;

    /* Between blanks a missing field would shift those behind it unseen, and so would an empty one
     * in a file that takes tabs for blanks. */
    const int width = (int)dio_max(header->count, first_edge->count);
    const bool may_vary = layout->is_konect || (options->columns && header->count < width);
    const int last = (int)dio_max(dio_max(c.roles[SOURCE], c.roles[TARGET]),
                                  c.wants_weights ? c.roles[WEIGHT] : 0);
    layout->most_fields = may_vary ? DIO_MAX_FIELDS : width;
    layout->least_fields =
        (int)dio_max(last + 1, layout->separator == DIO_BLANKS && !may_vary ? width : 0);
    describe(layout, &c, (int)dio_max(width, last + 1));
    return GrB_SUCCESS;
}
