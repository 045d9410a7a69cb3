/* The files beside the edges of an LDBC Graphalytics graph: NAME.v has a line for each vertex, and
 * NAME.properties a line such as "graph.NAME.directed = false". */
#include "io/layout.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

static void take_vertex(dio_layout *layout, dio_span line)
{
    dio_line_fields fields;
    dio_split_line(&fields, line, DIO_BLANKS);
    if (fields.count > 0 && !dio_is_comment(line))
        dio_text_append(&layout->vertices, "%.*s%c", (int)dio_span_length(fields.at[0]),
                        fields.at[0].begin, 0);
}

static void take_property(dio_layout *layout, dio_span line)
{
    dio_line_fields sides;
    dio_split_line(&sides, line, '=');
    if (sides.count == 2 && !dio_is_comment(line) && dio_take_suffix(&sides.at[0], ".directed") &&
        dio_span_is(sides.at[1], "false"))
        layout->undirected_by = "its .properties";
}

static GrB_Info read_if_there(dio_layout *layout, dio_span stem, const char *ending,
                              void (*take)(dio_layout *, dio_span))
{
    GrB_Info info;
    const DxB_FileOptions options = {0};
    dio_input input = {0};
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%.*s%s", (int)dio_span_length(stem), stem.begin, ending) >=
            PATH_MAX ||
        access(path, F_OK) != 0)
        return GrB_SUCCESS;

    DIO_TRY(dio_input_open(&input, path, &options));
    DIO_TRY(dio_input_begin_text(&input));
    for (dio_span line; (info = dio_input_peek_line(&input, &line)) == GrB_SUCCESS;) {
        take(layout, line);
        dio_input_take_line(&input);
    }

cleanup:
    dio_input_close(&input);
    return info == GrB_NO_VALUE ? layout->vertices.info : info;
}

GrB_Info dio_read_graphalytics_files(dio_layout *layout, const char *path)
{
    dio_span stem = dio_span_of(path);
    const char *compression = dio_take_compression(&stem);
    char ending[16];
    if (!dio_take_suffix(&stem, ".e"))
        return GrB_SUCCESS;
    snprintf(ending, sizeof ending, ".v%s", compression);
    DIO_CHECK(read_if_there(layout, stem, ".v", take_vertex));
    if (layout->vertices.length == 0)
        DIO_CHECK(read_if_there(layout, stem, ending, take_vertex));
    return read_if_there(layout, stem, ".properties", take_property);
}
