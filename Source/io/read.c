/* From a file to a matrix or a graph: head, entries, vertices, rows. */
#include "core/memory.h"
#include "io/blob.h"
#include "io/files.h"
#include "io/tuples.h"

DxB_FileFormat dio_format_of_name(const char *path)
{
    static const struct {
        const char *ending;
        DxB_FileFormat format;
    } endings[] = {{".mtx", DxB_FILE_MATRIX_MARKET}, {".mm", DxB_FILE_MATRIX_MARKET},
                   {".txt", DxB_FILE_EDGE_LIST},     {".el", DxB_FILE_EDGE_LIST},
                   {".edges", DxB_FILE_EDGE_LIST},   {".csv", DxB_FILE_CSV},
                   {".tsv", DxB_FILE_TSV},           {".blob", DxB_FILE_BLOB},
                   {".graph", DxB_FILE_METIS},       {".metis", DxB_FILE_METIS}};
    dio_span name = dio_span_of(path);
    dio_take_compression(&name);
    for (int k = 0; k < DIO_LENGTH(endings); k++)
        if (dio_take_suffix(&name, endings[k].ending))
            return endings[k].format;
    return DxB_FILE_AUTO;
}

static GrB_Info read_blob(DxB_Graph *graph, dio_layout *layout, dio_input *input)
{
    dio_blob_summary summary;
    DIO_CHECK(dio_input_read_all(input));
    const size_t size = dio_span_length(input->unread);
    const GrB_Info info = dio_blob_read(&graph->A, input->options->type, input->unread.begin, size);
    if (info != GrB_SUCCESS) {
        dio_input_blame(input, 0, "%s", dio_error_text());
        return info == GrB_INVALID_OBJECT ? GrB_INVALID_VALUE : info;
    }
    graph->facts = (DxB_FileFacts){.format = DxB_FILE_BLOB, .weighted = true};
    DIO_CHECK(dio_blob_summarize(&summary, input->unread.begin, size));
    for (dio_span notes = dio_span_of(summary.notes); strchr(notes.begin, '\n');)
        DIO_CHECK(dio_read_note(layout, input, dio_take_line(&notes)));
    return dio_label_rows(graph, dio_object_rows(graph->A), layout, input);
}

/* Without its banner a Matrix Market file would read as an edge list with one edge more, and
 * nothing but its name marks a METIS graph. */
static DxB_FileFormat find_format(const dio_input *input, dio_span first_line)
{
    const DxB_FileFormat named = dio_format_of_name(input->name);
    if (input->options->format != DxB_FILE_AUTO)
        return input->options->format;
    if (dio_is_matrix_market_banner(first_line) || named == DxB_FILE_MATRIX_MARKET)
        return DxB_FILE_MATRIX_MARKET;
    if (dio_is_dimacs(input->unread))
        return DxB_FILE_DIMACS;
    return named == DxB_FILE_METIS && !input->options->columns ? named : DxB_FILE_EDGE_LIST;
}

static GrB_Info choose_type(dio_layout *layout, const dio_input *input)
{
    layout->type = input->options->type ? input->options->type : layout->type;
    if (layout->type->code == DIO_USER_TYPE ||
        (layout->is_complex && !dio_is_complex_type(layout->type->code)))
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s: the type %s cannot hold the file's values",
                        input->name, dio_type_name(layout->type));
    return GrB_SUCCESS;
}

static GrB_Info refuse_parts(const dio_input *input, const char *format)
{
    return DIO_FAIL(GrB_NOT_IMPLEMENTED,
                    "%s: %s cannot be read in parts: make a .mtx file of it with `dioid convert`",
                    input->name, format);
}

static GrB_Info read_tuples(dio_tuples *tuples, dio_layout *layout, dio_input *input)
{
    const DxB_FileOptions *options = input->options;
    dio_span line;
    DIO_CHECK(dio_input_begin_text(input));
    const GrB_Info info = dio_input_peek_line(input, &line);
    if (info == GrB_NO_VALUE)
        return DIO_REFUSE(input, 0, "the file is empty");
    DIO_CHECK(info);

    layout->format = find_format(input, line);
    layout->first_index = !dio_is_edge_list(layout->format);
    if (options->columns && !dio_is_edge_list(layout->format))
        return DIO_REFUSE(input, 0,
                          "--columns is for edge lists, not Matrix Market, DIMACS or METIS");
    tuples->skips_values = options->weights == DxB_WEIGHTS_NONE;
    if (layout->format == DxB_FILE_METIS && tuples->parts)
        return refuse_parts(input, "a METIS graph");
    if (layout->format == DxB_FILE_METIS) {
        DIO_CHECK(choose_type(layout, input));
        return dio_read_metis(tuples, layout, input);
    }
    DIO_CHECK(layout->format == DxB_FILE_MATRIX_MARKET ? dio_read_matrix_market_head(layout, input)
              : layout->format == DxB_FILE_DIMACS      ? dio_read_dimacs_head(layout, input)
                                                       : dio_read_edge_list_head(layout, input));
    if (layout->index_fields[0] == DIO_NO_FIELD && tuples->parts)
        return refuse_parts(input, "a Matrix Market array");
    if (dio_ids_are_labels(layout))
        DIO_CHECK(dio_read_graphalytics_files(layout, input->name));
    DIO_CHECK(choose_type(layout, input));

    const int64_t first_line = input->line + 1;
    tuples->skips_values &=
        layout->index_fields[0] != DIO_NO_FIELD; /* An array's tell its edges. */
    DIO_CHECK(dio_parse_entries(tuples, layout, input));
    return dio_check_first_line(tuples, layout, input, first_line);
}

static GrB_Info settle_direction(dio_layout *layout, const dio_tuples *tuples, bool asked)
{
    uint64_t found[2] = {0}; /* an edge that leads one way, and one that leads both */
    for (int two_way = 0; two_way < 2 && tuples->two_way; two_way++)
        found[two_way] = memchr(tuples->two_way, two_way, tuples->count) != NULL;
    DIO_CHECK(dio_merge_parts(tuples, found, 2, DIO_ANY_BITS));
    if (found[true] && !found[false])
        layout->undirected_by = "the column Type";
    if (layout->symmetry == DIO_GENERAL &&
        (layout->undirected_by || (asked && layout->size[0] == layout->size[1])))
        layout->symmetry = DIO_SYMMETRIC;
    else if (found[true])
        layout->undirected_by = "the column Type, for some edges";
    return GrB_SUCCESS;
}

static GrB_Info read_text(DxB_Graph *graph, dio_layout *layout, dio_input *input,
                          const dio_parts *parts)
{
    GrB_Info info;
    const DxB_FileOptions *options = input->options;
    dio_tuples tuples = {.parts = parts};

    DIO_TRY(read_tuples(&tuples, layout, input));
    if (layout->index_fields[0] == DIO_NO_FIELD) {
        DIO_TRY(dio_place_array(&tuples, layout));
        if (layout->is_graph && !options->keep_zeros)
            graph->skipped_zeros = dio_drop_zeros(&tuples, layout);
    }
    if (options->weights == DxB_WEIGHTS_NONE) {
        dio_free(tuples.values);
        tuples.values = NULL;
        tuples.skips_values = true;
    }
    DIO_TRY(settle_direction(layout, &tuples, options->undirected));
    graph->facts = (DxB_FileFacts){.format = layout->format,
                                   .weighted = tuples.is_weighted,
                                   .symmetric = layout->symmetry == DIO_SYMMETRIC,
                                   .first_index = layout->first_index};
    graph->undirected_by = layout->undirected_by;
    graph->skipped_lines =
        layout->title_count + (dio_is_edge_list(layout->format) ? tuples.skipped_lines : 0);
    memcpy(graph->columns, layout->columns, sizeof graph->columns);
    DIO_TRY(dio_build_graph(graph, &tuples, layout, input));

cleanup:
    dio_tuples_release(&tuples);
    return info;
}

void dio_graph_release(DxB_Graph *graph)
{
    dio_object_free(graph->A);
    dio_free((void *)graph->names);
    dio_free(graph->numbers);
    *graph = (DxB_Graph){0};
}

GrB_Info dio_file_read(DxB_Graph *result, const char *path, const DxB_FileOptions *options,
                       bool is_graph, const dio_parts *parts)
{
    GrB_Info info;
    DxB_Graph graph = {0};
    dio_input input = {0};
    dio_layout layout = {.is_graph = is_graph,
                         .type = &dio_types[DIO_FP64],
                         .size = {-1, -1},
                         .entry_count = INT64_MAX,
                         .separator = DIO_BLANKS,
                         .decimal_point = '.',
                         .value_field = DIO_NO_FIELD,
                         .direction_field = DIO_NO_FIELD};

    DIO_TRY(dio_input_open(&input, path, options));
    const bool is_blob =
        options->format == DxB_FILE_AUTO
            ? dio_looks_like_blob(input.unread.begin, dio_span_length(input.unread))
            : options->format == DxB_FILE_BLOB;
    if (is_blob && parts)
        DIO_TRY(refuse_parts(&input, "a serialized matrix"));
    DIO_TRY(is_blob ? read_blob(&graph, &layout, &input)
                    : read_text(&graph, &layout, &input, parts));
    *result = graph;
    graph = (DxB_Graph){0};

cleanup:
    dio_graph_release(&graph);
    dio_text_release(&layout.vertices);
    dio_input_close(&input);
    return info;
}
