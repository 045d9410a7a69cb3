/* From a file to a matrix: head, entries, build. */
#include "core/memory.h"
#include "io/blob.h"
#include "io/files.h"
#include "io/tuples.h"
#include "record/operations.h"

DxB_FileFormat dio_format_of_name(const char *path)
{
    static const struct {
        const char *ending;
        DxB_FileFormat format;
    } endings[] = {{".mtx", DxB_FILE_MATRIX_MARKET}, {".mm", DxB_FILE_MATRIX_MARKET},
                   {".txt", DxB_FILE_EDGE_LIST},     {".el", DxB_FILE_EDGE_LIST},
                   {".edges", DxB_FILE_EDGE_LIST},   {".csv", DxB_FILE_CSV},
                   {".tsv", DxB_FILE_TSV},           {".blob", DxB_FILE_BLOB}};
    dio_span name = dio_span_of(path);
    dio_take_suffix(&name, ".gz");
    for (int k = 0; k < DIO_LENGTH(endings); k++)
        if (dio_take_suffix(&name, endings[k].ending))
            return endings[k].format;
    return DxB_FILE_AUTO;
}

static GrB_Info read_blob(dio_object **A, DxB_FileFacts *facts, dio_input *input)
{
    DIO_CHECK(dio_input_read_all(input));
    const GrB_Info info =
        dio_blob_read(A, input->options->type, input->unread.begin, dio_span_length(input->unread));
    if (info != GrB_SUCCESS)
        dio_input_blame(input, 0, "%s", dio_error_text());
    *facts = (DxB_FileFacts){.format = DxB_FILE_BLOB, .weighted = true};
    return info == GrB_INVALID_OBJECT ? GrB_INVALID_VALUE : info;
}

static GrB_Info read_head(dio_layout *layout, dio_input *input)
{
    const DxB_FileOptions *options = input->options;
    dio_span line;
    DIO_CHECK(dio_input_begin_text(input));
    const GrB_Info info = dio_input_peek_line(input, &line);
    if (info == GrB_NO_VALUE)
        return DIO_REFUSE(input, 0, "the file is empty");
    DIO_CHECK(info);

    /* Without its banner, a Matrix Market file would read as an edge list with one edge more. */
    const bool is_matrix_market =
        options->format == DxB_FILE_AUTO
            ? dio_is_matrix_market_banner(line) ||
                  dio_format_of_name(input->name) == DxB_FILE_MATRIX_MARKET
            : options->format == DxB_FILE_MATRIX_MARKET;
    if (is_matrix_market && options->columns)
        return DIO_REFUSE(input, 0,
                          "the columns option is for edge lists, not Matrix Market files");
    DIO_CHECK(is_matrix_market ? dio_read_matrix_market_head(layout, input)
                               : dio_read_edge_list_head(layout, input));

    layout->type = options->type ? options->type : layout->type;
    if (layout->type->code == DIO_USER_TYPE ||
        (layout->is_complex && !dio_is_complex_type(layout->type->code)))
        return DIO_FAIL(GrB_DOMAIN_MISMATCH, "%s: the type %s cannot hold the file's values",
                        input->name, dio_type_name(layout->type));
    return GrB_SUCCESS;
}

/* Fills the empty A from tuples whose values are all 1, and which may repeat. */
static GrB_Info build_ones(dio_object *A, dio_call call, dio_tuples *tuples)
{
    const dio_type *type = A->stored.type;
    GxB_FC64_t one; /* as large as any built-in value */
    dio_cast(&one, type, &(bool){true}, &dio_types[DIO_BOOL], 1);

    dio_call iso = call;
    iso.op = NULL;
    iso.y.value = (dio_value){type, &one};
    DIO_CHECK(dio_build(&iso, tuples->count));
    if (A->stored.entry_count == tuples->count || type->code == DIO_BOOL)
        return GrB_SUCCESS;

    DIO_CHECK(dio_allocated(tuples->values = dio_malloc(tuples->count, type->size)));
    for (int64_t k = 0; k < tuples->count; k++)
        memcpy(tuples->values + k * type->size, &one, type->size);
    call.x.value = (dio_value){type, tuples->values};
    DIO_CHECK(dio_clear(A));
    return dio_build(&call, tuples->count);
}

static GrB_Info build(dio_object *A, dio_tuples *tuples)
{
    const dio_type *type = A->stored.type;
    dio_call call = {.name = "DxB_Matrix_read",
                     .C = A,
                     .op = dio_built_in(type->code == DIO_BOOL ? DIO_LOR : DIO_PLUS, type),
                     .rows = {DIO_LISTED_INDICES, tuples->count, .array = tuples->indices[0]},
                     .columns = {DIO_LISTED_INDICES, tuples->count, .array = tuples->indices[1]}};
    if (tuples->count == 0)
        return GrB_SUCCESS;
    if (!tuples->values)
        return build_ones(A, call, tuples);
    call.x.value = (dio_value){type, tuples->values};
    return dio_build(&call, tuples->count);
}

/* Some edge lists start with "vertices edges" or "rows columns entries", which parses as an edge.
 * It is taken for that if it counts the others and bounds their ids, and they are not too few to
 * tell. */
static bool starts_with_counts(const dio_tuples *tuples, const dio_layout *layout)
{
    enum { FEWEST_TO_TELL = 5 };
    if (tuples->count <= FEWEST_TO_TELL)
        return false;
    const GrB_Index *rows = tuples->indices[0], *columns = tuples->indices[1];
    const GrB_Index column_bound = tuples->values ? columns[0] : rows[0];
    double stated = (double)columns[0];
    if (tuples->values)
        dio_cast(&stated, &dio_types[DIO_FP64], tuples->values, layout->type, 1);
    bool fits = stated == (double)(tuples->count - 1);
    for (int64_t k = 1; fits && k < tuples->count; k++)
        fits = rows[k] <= rows[0] && columns[k] <= column_bound;
    return fits;
}

static GrB_Info read_text(dio_object **result, DxB_FileFacts *facts, dio_input *input)
{
    GrB_Info info;
    dio_layout layout;
    dio_tuples tuples = {0};
    dio_object *A = NULL;

    DIO_TRY(read_head(&layout, input));
    const int64_t first_line = input->line + 1;
    DIO_TRY(dio_parse_entries(&tuples, &layout, input));
    if (layout.columns_assumed && starts_with_counts(&tuples, &layout))
        DIO_TRY(DIO_REFUSE(input, first_line,
                           "this may be the number of vertices and edges: if so, start the line "
                           "with #, and if it is an edge, set the columns option"));
    DIO_TRY(dio_tuples_complete(&tuples, &layout));
    if (layout.size[0] < 0)
        layout.size[0] = layout.size[1] = dio_max(tuples.extent[0], tuples.extent[1]);
    DIO_TRY(dio_object_new(&A, layout.type, dio_max(layout.size[0], tuples.extent[0]),
                           dio_max(layout.size[1], tuples.extent[1])));
    DIO_TRY(build(A, &tuples));

    *facts = (DxB_FileFacts){.format = layout.format,
                             .weighted = layout.value_field != DIO_NO_FIELD,
                             .symmetric = layout.symmetry == DIO_SYMMETRIC,
                             .first_index = layout.first_index,
                             .repeats = tuples.count - A->stored.entry_count};
    *result = A;
    A = NULL;

cleanup:
    dio_object_free(A);
    dio_tuples_release(&tuples);
    return info;
}

GrB_Info dio_file_read(dio_object **A, DxB_FileFacts *facts, const char *path,
                       const DxB_FileOptions *options)
{
    GrB_Info info;
    dio_input input = {0};
    DxB_FileFacts found;

    DIO_TRY(dio_input_open(&input, path, options));
    const bool is_blob =
        options->format == DxB_FILE_AUTO
            ? dio_looks_like_blob(input.unread.begin, dio_span_length(input.unread))
            : options->format == DxB_FILE_BLOB;
    DIO_TRY(is_blob ? read_blob(A, &found, &input) : read_text(A, &found, &input));
    if (facts)
        *facts = found;

cleanup:
    dio_input_close(&input);
    return info;
}
