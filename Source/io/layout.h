/* What the head of a text file says about the lines that follow it, one for each entry. */
#ifndef DIO_IO_LAYOUT_H
#define DIO_IO_LAYOUT_H

#include "algebra/type.h"
#include "core/text.h"
#include "io/fields.h"
#include "io/input.h"

enum { DIO_NO_FIELD = -1, DIO_HEADER_CAPACITY = 512 };

typedef enum { DIO_GENERAL, DIO_SYMMETRIC, DIO_SKEW_SYMMETRIC, DIO_HERMITIAN } dio_symmetry;

typedef struct {
    DxB_FileFormat format;
    bool is_graph; /* what the file declares of its graph is obeyed, and ids may be labels */
    const dio_type *type;
    dio_symmetry symmetry;     /* unless general, each entry also stands for its mirror image */
    const char *undirected_by; /* what declared that, or null */
    bool is_bipartite;         /* sources and targets are numbered apart */
    int64_t first_index;
    int64_t size[2];     /* rows and columns; an edge list's may be -1, and grow to hold its ids */
    int64_t entry_count; /* as declared, and not to be trusted; INT64_MAX if it is not */
    dio_text vertices;   /* the labels that are listed apart from the edges, each ended by a null */

    char separator, decimal_point;
    int least_fields, most_fields;
    int index_fields[2]; /* of the row and the column; none if values come in a set order */
    int value_field;     /* none if every value is 1, or if they are attributes */
    bool is_complex;     /* the imaginary part follows it */
    int direction_field; /* Gephi's Type */
    char attribute[64];  /* the weight's name among NetworkX's attributes, or empty */
    char tag;            /* the letter that starts the line of a DIMACS edge, or 0 */

    /* Of an edge list. */
    bool is_konect, has_attributes;
    bool has_text_first;  /* so a line that starts with # may be an edge */
    bool columns_assumed; /* nothing said which is the source and which the target */
    bool has_header, names_ends;
    char first_line[DIO_HEADER_CAPACITY]; /* that was taken for an edge */
    int64_t title_count;
    char header[DIO_HEADER_CAPACITY]; /* its line, or a comment that may stand in for it */
    char columns[256];                /* their roles, in words */
} dio_layout;

static inline bool dio_is_edge_list(DxB_FileFormat format)
{
    return format == DxB_FILE_EDGE_LIST || format == DxB_FILE_CSV || format == DxB_FILE_TSV;
}

/* A size in a note makes an edge list a matrix, with a vertex for each row. */
static inline bool dio_ids_are_labels(const dio_layout *layout)
{
    return layout->is_graph && layout->size[0] < 0;
}

static inline bool dio_is_complex_type(dio_type_code type)
{
    return type == DIO_FC32 || type == DIO_FC64;
}

bool dio_is_matrix_market_banner(dio_span line);
/* Whether the text, of whole lines, has the problem line of DIMACS behind its comments. */
bool dio_is_dimacs(dio_span text);

/* These take the head's lines, and leave the input at the first entry. */
GrB_Info dio_read_matrix_market_head(dio_layout *layout, dio_input *input);
GrB_Info dio_read_dimacs_head(dio_layout *layout, dio_input *input);
GrB_Info dio_read_edge_list_head(dio_layout *layout, dio_input *input);

/* Whether a line of an edge list is a comment, and not an edge from a vertex such as #python. */
bool dio_is_comment_among_edges(const dio_layout *layout, dio_span line);

/* Parses a value of the layout's type, from one field or, if it is complex, two. */
GrB_Info dio_parse_weight(void *value, const dio_layout *layout, const dio_input *input,
                          int64_t line, const dio_span *fields);

/* ---- The columns of an edge list ---- */

/* Whether two of the names are a source and a target. */
bool dio_names_both_ends(const dio_line_fields *names);
/* Whether the first two that could be vertices are that, or a pair like node1 and node2. */
bool dio_names_start_with_pair(const dio_line_fields *names);
/* Whether a cell of Gephi's column Type says that its edge leads both ways. */
static inline bool dio_is_two_way(dio_span type)
{
    return dio_span_is(type, "undirected") || dio_span_is(type, "mutual");
}

/* Gives each column its role. The header may have no names; `line` is its number, or the edge's. */
GrB_Info dio_choose_columns(dio_layout *layout, const dio_input *input, int64_t line,
                            const dio_line_fields *header, const dio_line_fields *first_edge);

/* ---- Notes: comments that keep what a format has no place for ----
 *
 *     %%GraphBLAS type int32_t     as LAGraph reads and writes it
 *     %%GraphBLAS size 3 4         for an edge list
 *     %%GraphBLAS vertex Oslo      the label of a matrix's next row, or a vertex of an edge list
 */

/* Applies the comment on the input's next line, if it is a note or declares a direction. */
GrB_Info dio_read_note(dio_layout *layout, const dio_input *input, dio_span comment);
void dio_print_vertex_note(dio_text *text, const char *mark, const char *label);
/* A built-in type's name in a note. */
const char *dio_noted_type_name(dio_type_code type);

/* For Graphalytics' NAME.e, reads the NAME.v and NAME.properties that lie beside it. */
GrB_Info dio_read_graphalytics_files(dio_layout *layout, const char *path);

#endif
