/* The head of a Matrix Market file (Boisvert, Pozo and Remington, NISTIR 5935, 1996):
 *
 *     %%MatrixMarket matrix coordinate real general
 *     % comments
 *     rows columns entries
 */
#include "io/fields.h"
#include "io/layout.h"
#include "io/number.h"

bool dio_is_matrix_market_banner(dio_span line)
{
    dio_span text = dio_comment_text(line);
    return dio_take_prefix(&text, "MatrixMarket");
}

/* Sets *choice to the position of the banner's word among `words`, which have commas between. */
static GrB_Info choose(int *choice, const dio_input *input, const dio_line_fields *banner,
                       int position, const char *words)
{
    if (position >= banner->count)
        return DIO_REFUSE(input, input->line + 1, "the banner ends before one of: %s", words);
    dio_line_fields known;
    dio_split_line(&known, dio_span_of(words), ',');
    for (*choice = 0; *choice < known.count; ++*choice)
        if (dio_spans_match(banner->at[position], known.at[*choice]))
            return GrB_SUCCESS;
    return DIO_REFUSE(input, input->line + 1, "the banner has '%.*s' in place of one of: %s",
                      DIO_QUOTE(banner->at[position]), words);
}

static GrB_Info read_banner(dio_layout *layout, bool *is_vector, const dio_input *input,
                            dio_span line)
{
    enum { PATTERN, COMPLEX };
    static const dio_type_code types[] = {DIO_FP64, DIO_FC64,  DIO_FP64,
                                          DIO_FP64, DIO_INT64, DIO_UINT64};
    dio_line_fields banner;
    int object, is_array, field, symmetry;

    if (!dio_is_matrix_market_banner(line))
        return DIO_REFUSE(input, input->line + 1,
                          "found '%.*s' in place of the banner %%%%MatrixMarket",
                          DIO_QUOTE(dio_trim(line)));
    if (memmem(line.begin, dio_span_length(line), "\xc2\xa0", 2))
        return DIO_REFUSE(input, input->line + 1,
                          "the banner has no-break spaces in place of spaces");
    dio_split_line(&banner, dio_comment_text(line), DIO_BLANKS);
    DIO_CHECK(choose(&object, input, &banner, 1, "matrix, vector"));
    DIO_CHECK(choose(&is_array, input, &banner, 2, "coordinate, array"));
    DIO_CHECK(choose(&field, input, &banner, 3,
                     "pattern, complex, real, double, integer, unsigned-integer"));
    DIO_CHECK(
        choose(&symmetry, input, &banner, 4, "general, symmetric, skew-symmetric, hermitian"));
    if (is_array && field == PATTERN)
        return DIO_REFUSE(input, input->line + 1, "an array cannot be a pattern");
    if (symmetry == DIO_SKEW_SYMMETRIC && field == PATTERN)
        return DIO_REFUSE(input, input->line + 1, "a pattern cannot be skew-symmetric");

    *is_vector = object == 1;
    const int index_count = is_array ? 0 : *is_vector ? 1 : 2;
    const int field_count = index_count + (field != PATTERN) + (field == COMPLEX);
    layout->least_fields = layout->most_fields = field_count;
    layout->index_fields[0] = index_count > 0 ? 0 : DIO_NO_FIELD;
    layout->index_fields[1] = index_count > 1 ? 1 : DIO_NO_FIELD;
    layout->value_field = field == PATTERN ? DIO_NO_FIELD : index_count;
    layout->is_complex = field == COMPLEX;
    layout->type = &dio_types[types[field]];
    layout->symmetry = symmetry == DIO_HERMITIAN && field != COMPLEX ? DIO_SYMMETRIC : symmetry;
    if (layout->symmetry == DIO_SYMMETRIC)
        layout->undirected_by = "the banner";
    return GrB_SUCCESS;
}

/* An array lists its columns in turn; one with a symmetry lists their lower parts. */
static int64_t array_length(const dio_layout *layout)
{
    const int64_t n = layout->size[0];
    if (layout->symmetry == DIO_GENERAL)
        return dio_saturated_product(n, layout->size[1]);
    return dio_saturated_product(n, layout->symmetry == DIO_SKEW_SYMMETRIC ? n - 1 : n + 1) / 2;
}

static GrB_Info read_size(dio_layout *layout, bool is_vector, const dio_input *input, dio_span line)
{
    static const char *const names[] = {"rows", "columns", "entries"};
    const bool is_array = layout->index_fields[0] == DIO_NO_FIELD;
    const bool given[] = {true, !is_vector, !is_array};
    int64_t numbers[] = {0, 1, 0};
    dio_line_fields fields;

    dio_split_line(&fields, line, DIO_BLANKS);
    if (fields.count != given[0] + given[1] + given[2])
        return DIO_REFUSE(input, input->line + 1, "found '%.*s' in place of the size: rows%s%s",
                          DIO_QUOTE(dio_trim(line)), given[1] ? " columns" : "",
                          given[2] ? " entries" : "");
    for (int k = 0, next = 0; k < 3; k++) {
        const char *fault = given[k] ? dio_parse_index(&numbers[k], fields.at[next++]) : NULL;
        if (fault)
            return DIO_REFUSE(input, input->line + 1, "the number of %s, '%.*s', %s", names[k],
                              DIO_QUOTE(fields.at[next - 1]), fault);
    }
    if (layout->symmetry != DIO_GENERAL && numbers[0] != numbers[1])
        return DIO_REFUSE(input, input->line + 1,
                          "a matrix with a symmetry must be square, not %lld by %lld",
                          (long long)numbers[0], (long long)numbers[1]);
    layout->size[0] = numbers[0];
    layout->size[1] = numbers[1];
    layout->entry_count = is_array ? array_length(layout) : numbers[2];
    return GrB_SUCCESS;
}

GrB_Info dio_read_matrix_market_head(dio_layout *layout, dio_input *input)
{
    bool has_banner = false, is_vector = false;
    for (;; dio_input_take_line(input)) {
        dio_span line;
        const GrB_Info info = dio_input_peek_line(input, &line);
        if (info == GrB_NO_VALUE)
            return DIO_REFUSE(input, input->line, "the file ends before its %s",
                              has_banner ? "size" : "banner");
        DIO_CHECK(info);

        if (!has_banner) {
            DIO_CHECK(read_banner(layout, &is_vector, input, line));
            has_banner = true;
        } else if (dio_is_comment(line)) {
            DIO_CHECK(dio_read_note(layout, input, line));
        } else {
            DIO_CHECK(read_size(layout, is_vector, input, line));
            dio_input_take_line(input);
            return GrB_SUCCESS;
        }
    }
}
