/* Telling how a file was taken. */
#include "report.h"

#include <inttypes.h>

void report_reading(const DxB_Graph *file, const settings *asked, const char *direction,
                    const char *weights)
{
    static const char *const formats[] = {[DxB_FILE_MATRIX_MARKET] = "Matrix Market",
                                          [DxB_FILE_EDGE_LIST] = "edge list",
                                          [DxB_FILE_CSV] = "CSV edge list",
                                          [DxB_FILE_TSV] = "TSV edge list",
                                          [DxB_FILE_BLOB] = "serialized matrix",
                                          [DxB_FILE_DIMACS] = "DIMACS",
                                          [DxB_FILE_METIS] = "METIS"};
    const DxB_FileFacts *facts = &file->facts;
    char text[200];
    report_text("format", formats[facts->format]);
    if (file->columns[0])
        report_text("columns", file->columns);
    if (file->undirected_by)
        snprintf(text, sizeof text, "undirected, by %s", file->undirected_by);
    report_text("direction", file->undirected_by && (facts->symmetric || !direction) ? text
                             : direction                                             ? direction
                                                                                     : "directed");
    const bool tells_mark = is_edge_list(facts->format) && type_of(file->A) != GrB_BOOL;
    snprintf(text, sizeof text, "%s%s", weights,
             !tells_mark                    ? ""
             : asked->reading.decimal_comma ? "; read with a decimal comma"
                                            : "; read with a decimal point");
    report_text("weights", facts->weighted ? text : "none");

    if (facts->repeats > 0)
        report_note("entries that repeat %s were merged with it: %" PRId64,
                    facts->symmetric ? "another, or its reverse," : "another", facts->repeats);
    if (file->skipped_lines > 0)
        report_note("lines skipped as titles, or as comments or headers among the edges: %" PRId64,
                    file->skipped_lines);
    if (file->skipped_zeros > 0)
        report_note("zeros of the array, which are no edges: %" PRId64, file->skipped_zeros);
    if (file->numbers_in_names > 0)
        report_note("the vertex ids are taken as text, since beside numbers there is '%.60s'",
                    file->names[file->numbers_in_names]);
}
