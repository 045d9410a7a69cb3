/* Naming the formats that are not read, each with a way to convert it. */
#include "io/input.h"

#define BY_NETWORKX(reading)                                                                       \
    "convert it with python -c \"import json, sys, networkx as nx; nx.to_pandas_edgelist(" reading \
    ").to_csv('edges.csv', index=False)\" FILE"
#define BY_THE_COMMAND "unpack it, or give it to the dioid command"

/* Signatures are compared with the start of the file, less its white space. */
static const struct {
    const char *signatures[4], *name, *remedy;
} formats[] = {
    {{"PAR1\x15"},
     "Parquet",
     "convert it with python -c \"import sys, pandas; "
     "pandas.read_parquet(sys.argv[1]).to_csv('edges.csv', index=False)\" FILE"},
    {{"\x93NUMPY"},
     "a NumPy array or SciPy's .npz",
     "convert a sparse matrix with python -c \"import sys, scipy.io, scipy.sparse; "
     "scipy.io.mmwrite('graph.mtx', scipy.sparse.load_npz(sys.argv[1]))\" FILE"},
    {{"<?xml", "<graphml", "<gexf"},
     "GraphML, or other XML",
     BY_NETWORKX("nx.read_graphml(sys.argv[1])")},
    {{"graph[", "Creator\""}, "GML", BY_NETWORKX("nx.read_gml(sys.argv[1], label='id')")},
    {{"{\"", "[{", "[[", "[]"},
     "JSON",
     BY_NETWORKX("nx.node_link_graph(json.load(open(sys.argv[1])))")},
    {{"*Vertices", "*Network"}, "Pajek's format", BY_NETWORKX("nx.read_pajek(sys.argv[1])")},
    {{"\xff\xfe", "\xfe\xff"}, "UTF-16 text", "save it as UTF-8, or give it to the dioid command"},
    {{"PK\3\4"}, "a zip archive", BY_THE_COMMAND},
    {{"\xfd"
      "7zXZ",
      "\x28\xb5\x2f\xfd"},
     "compressed with xz or zstd",
     BY_THE_COMMAND}};

enum { SNIFFED_BYTES = 4096 };

GrB_Info dio_refuse_foreign(const dio_input *input)
{
    const char *text = input->unread.begin;
    const int64_t length = dio_min(dio_span_length(input->unread), SNIFFED_BYTES);
    char start[16] = "";
    int count = 0;
    for (int64_t k = 0; k < length && count < (int)sizeof start; k++)
        if (!dio_is_blank(text[k]) && text[k] != '\n')
            start[count++] = text[k];

    /* Labels may start like any of these, so a format that the caller names is believed. */
    for (int k = 0; input->options->format == DxB_FILE_AUTO && k < DIO_LENGTH(formats); k++)
        for (int s = 0; s < 4 && formats[k].signatures[s]; s++)
            if (dio_take_prefix(&(dio_span){start, start + count}, formats[k].signatures[s]))
                return DIO_REFUSE(input, 0, "the file is %s: %s", formats[k].name,
                                  formats[k].remedy);
    if (memchr(text, 0, length))
        return DIO_REFUSE(input, 0, "the file is neither text nor a serialized matrix");
    return GrB_SUCCESS;
}
