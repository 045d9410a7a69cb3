/* Reading graphs: labels, the roles of columns, what files declare, and writing them again. */
#include "core/arithmetic.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

FILE_SUITE(graph);

static void print_label(FILE *text, const DxB_Graph *G, GrB_Index v)
{
    if (G->names)
        fputs(G->names[v], text);
    else
        fprintf(text, "%llu",
                (unsigned long long)(G->numbers ? G->numbers[v] : v + G->facts.first_index));
}

/* Each vertex with its edges, as in "a>b:2>c b c", where a weight of 1 is left out. Valid until the
 * next call. */
static const char *picture_of(const DxB_Graph *G)
{
    static char picture[2000];
    GrB_Index n;
    FILE *text = fmemopen(picture, sizeof picture, "w");
    OK(GrB_Matrix_nrows(&n, G->A));
    for (GrB_Index i = 0; i < n; i++) {
        fputs(i ? " " : "", text);
        print_label(text, G, i);
        for (GrB_Index j = 0; j < n; j++) {
            double weight;
            if (GrB_Matrix_extractElement_FP64(&weight, G->A, i, j) != GrB_SUCCESS)
                continue;
            fputc('>', text);
            print_label(text, G, j);
            if (weight != 1)
                fprintf(text, ":%g", weight);
        }
    }
    fclose(text);
    return picture;
}

#define OPTIONS(...) (&(DxB_FileOptions){.reserved = {0}, __VA_ARGS__})

#define FILE_IS(path, picture, ...)                             \
    do {                                                        \
        DxB_Graph read;                                         \
        OK(DxB_Graph_read(&read, path, OPTIONS(__VA_ARGS__)));  \
        const char *got = picture_of(&read);                    \
        cr_assert(strcmp(got, picture) == 0, "it is: %s", got); \
        OK(DxB_Graph_free(&read));                              \
    } while (0)
#define GRAPH_IS(text, picture, ...) FILE_IS(file_with("in", text), picture, __VA_ARGS__)
#define REFUSED(text, words, ...)          \
    FAILS_SAYING(GrB_INVALID_VALUE, words, \
                 DxB_Graph_read(&(DxB_Graph){0}, file_with("in", text), OPTIONS(__VA_ARGS__)))

Test(graph, ids_are_labels)
{
    GRAPH_IS("30 10\n10 20\n", "10>20 20 30>10", );
    GRAPH_IS("5 1e+05\n5.0 900000000000\n", "5>100000>900000000000 100000 900000000000", );
    GRAPH_IS("from,to\n007,7\n07,7\n", "7 007>7 07>7", );
    GRAPH_IS("1 99999999999999999999999\n-1 1\n",
             "1>99999999999999999999999 99999999999999999999999 -1>1", );
    GRAPH_IS("ann bob\nbob Ann\n", "ann>bob bob>Ann Ann", );
    GRAPH_IS("New York,Los Angeles\nLos Angeles,La Paz\n",
             "New York>Los Angeles Los Angeles>La Paz La Paz", );
    GRAPH_IS("from;to\n\"a;\"\"b\"\"\";\"c\nd\"\n's-Gravenhage;'t Zand\n",
             "a;\"b\">c\nd c\nd 's-Gravenhage>'t Zand 't Zand", );
    GRAPH_IS("1 \"a,b\"\n", "1>a,b a,b", );
    GRAPH_IS("# tags\n#go,#c\n#c,#go\n", "#go>#c #c>#go", );
    GRAPH_IS("from,to\n#go,#c\n# a remark\n", "#go>#c #c", );
    GRAPH_IS("from,to\na\xc2\xa0,b\nb,a\n", "a>b b>a", );
}

Test(graph, spoiled_ids_are_refused)
{
    REFUSED("from,to\na,b\n,c\n", "line 3: the vertex id '' is empty", );
    REFUSED("from,to\n\"a\nb\",c\n#N/A,c\n", "line 4: the vertex id '#N/A'", );
    REFUSED("from,to\n1.23457E+15,2\n", "has lost its last digits", );
    REFUSED("0.5 1 2\n", "may be a weight", );
}

Test(graph, a_header_is_found_or_asked_about)
{
    GRAPH_IS("Person,Friend,Score\nann,bob,2\n", "ann>bob:2 bob", );
    GRAPH_IS("My graph\n\nnode1,node2\nann,bob\n", "ann>bob bob", );
    GRAPH_IS("user1,user2\nuser2,user3\n", "user1>user2 user2>user3 user3", );
    GRAPH_IS("ann,bob,2\neve,joe,3\n", "ann>bob:2 bob eve>joe:3 joe", );
    GRAPH_IS("source,target\na,b\nsource,target\nb,c\n", "a>b b>c c", );
    GRAPH_IS("root a\na b\nb c\n1 2\n2 3\n", "1>2 2>3 3 root>a a>b b>c c", );
    REFUSED("Person,Friend\nann,bob\n", "line 1: 'Person,Friend' may be a header or an edge", );
    REFUSED("Report 2024\n1 2\n2 3\n", "may be a header or an edge", );
    REFUSED("the,of\nfrom,to\nto,the\n", "'the,of' may be a title or an edge", );
    GRAPH_IS("Person,Friend\nann,bob\n", "ann>bob bob", .header = DxB_HEADER_YES);
    GRAPH_IS("Person,Friend\nann,bob\n", "ann>bob bob", .columns = "person,friend");
    GRAPH_IS("from,to\na,b\n", "from>to to a>b b", .header = DxB_HEADER_NO);
    GRAPH_IS("2 1\n5 6 3\n", "5>6:3 6", .header = DxB_HEADER_YES);
}

Test(graph, names_give_columns_their_roles)
{
    const char *const same[] = {"EdgeID,Node1,Node2\n9,1,2\n",
                                "Nr,node_a,node_b,weight\n9,1,2,1\n",
                                "Node 2;Node 1\n2;1\n",
                                "TargetId,SourceId\n2,1\n",
                                "time,caller,callee\n9,1,2\n",
                                "src,dst,time\n1,2,9\n",
                                "u,v,key\n1,2,0\n",
                                "protein1,protein2,source\n1,2,7\n",
                                "src_port,dst_port,src_ip,dst_ip,weight\n8,9,1,2,1\n",
                                "subject\tpredicate\tobject\n1\tknows\t2\n",
                                ":END_ID,:START_ID,:TYPE\n2,1,KNOWS\n",
                                "source_name,source,target_name,target\nx,1,y,2\n",
                                ",0,1\n0,1,2\n"};
    for (int k = 0; k < DIO_LENGTH(same); k++)
        GRAPH_IS(same[k], "1>2 2", );
    GRAPH_IS("userId,movieId,rating,timestamp\n1,2,4.5,9\n", "1>2:4.5 2", );
    GRAPH_IS("node1,node2,start,end,cost,weight\n1,2,7,8,9,3\n", "1>2:3 2", );
}

Test(graph, uncertain_roles_are_refused_with_columns_that_work)
{
    REFUSED("to,from,zeit\n2,1,9\n",
            "of 'to,from,zeit' hold: say which are the source and the target, as in --columns 2,1, "
            "or with weights --columns 2,1,3", );
    GRAPH_IS("to,from,zeit\n2,1,9\n", "1>2:9 2", .columns = "2,1,3");
    GRAPH_IS("to,from,zeit\n2,1,9\n", "1>2 2", .weights = DxB_WEIGHTS_NONE);
    REFUSED("zeit,von,nach\n9,1,2\n", "not certain", .weights = DxB_WEIGHTS_NONE);
    REFUSED("person,company,from,to\na,b,1990,1995\n", "not certain", );
    REFUSED("trip,start_station,end_station\n7,a,b\n", "as in --columns 2,3", );
    REFUSED(",0,1,2,3\n0,0,1,1,0\n", "not certain", .weights = DxB_WEIGHTS_NONE);
    REFUSED("Id,Label\n1,Ann\n", "not certain", );
    REFUSED("a knows b\nb knows c\n", "not certain", );
    REFUSED("0\t1\t5\t7\n1\t2\t\t8\n", "line 2", .columns = "1,2,3");
}

Test(graph, declarations_are_obeyed)
{
    GRAPH_IS("% sym unweighted\n% 1 2 2\n1 2\n", "1>2 2>1", );
    GRAPH_IS("% asym positive\n1 2\t3 1200000000\n", "1>2:3 2", );
    GRAPH_IS("% bip unweighted\n1 1\n2 1\n",
             "left:1>right:1 left:2>right:1 right:1>left:1>left:2", );
    GRAPH_IS("# Undirected graph: g.txt\n# FromNodeId\tToNodeId\n1\t2\n", "1>2 2>1", );
    GRAPH_IS("# Directed graph (each unordered pair of nodes is saved once)\n1\t2\n", "1>2 2", );
    GRAPH_IS("Source,Target,Type,Weight\na,b,Undirected,2\nb,c,Directed,3\n",
             "a>b:2 b>a:2>c:3 c", );
    GRAPH_IS("Source,Target,Type\na,b,Undirected\nb,c,Directed\n", "a>b b>a>c c>b",
             .undirected = true);
    REFUSED("Source,Target,Type\na,b,Undirected.\nb,c,Undirected\n", "line 2: the type", );
    GRAPH_IS("Source,Target,Type\na,b,friend\n", "a>b b", );
    GRAPH_IS("% sym positive\n1,2,3\n", "1>2:3 2>1:3", );
    REFUSED("Source,Target,Type\na,b,Directed\nb,c,Both\n", "line 3: the type 'Both'", );
    GRAPH_IS("a b {'km': 7, 'weight': np.float64(2.5)}\nb c {}\n", "a>b:2.5 b>c c", );
    GRAPH_IS("a b {'km': 7, 'weight': 2}\n", "a>b:7 b", .columns = "1,2,km");
    GRAPH_IS("%%MatrixMarket matrix array real general\n2 2\n0\n0\n3\n0\n", "1>2:3 2", );
}

Test(graph, dimacs_metis_and_graphalytics)
{
    GRAPH_IS("c roads\np sp 3 2\nc\na 1 2 5\na 2 1 6\n", "1>2:5 2>1:6 3", );
    GRAPH_IS("p edge 2 1\ne 1 2\n", "1>2 2>1", );
    REFUSED("p sp 3 2\na 1 2 5\n", "ends after 1 of 2", );
    FILE_IS(file_with("g.graph", "% remark\n4 2\n3\n\n1 4\n3\n"), "1>3 2 3>1>4 4>3", );
    GRAPH_IS("2 1 011 2\n8 9 2 5\n8 9 1 5\n", "1>2:5 2>1:5", .format = DxB_FILE_METIS);
    REFUSED("3 1\n2\n\n1\n", "not listed at both its ends", .format = DxB_FILE_METIS);
    REFUSED("3 3\n2 3\n1 3\n", "lists 4 neighbours for its 3 edges", .format = DxB_FILE_METIS);
    REFUSED("4 6 0\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n", "--format metis", );
    file_with("g.v", "1\n5\n900000000000\n");
    FILE_IS(file_with("g.e", "1 5 0.5\n"), "1>5:0.5 5 900000000000", );
    file_with("g.properties", "graph.g.directed = false\n");
    FILE_IS("g.e", "1>5:0.5 5>1:0.5 900000000000", );
}

Test(graph, a_null_byte_does_not_start_a_dimacs_comment)
{
    FILE *file = fopen("in", "w");
    fputs("p sp 3 1\na 1 2 5\n", file);
    /* A null byte near the start would show that the file is no text at all. */
    for (int k = 0; k < 100000; k++)
        fputs("c remark\n", file);
    fprintf(file, "%c 2 3 6\n", 0);
    fclose(file);
    FAILS_SAYING(GrB_INVALID_VALUE, "line 100003", DxB_Graph_read(&(DxB_Graph){0}, "in", NULL));
}

Test(graph, an_escape_in_a_noted_vertex_has_two_digits)
{
    REFUSED("# GraphBLAS vertex a%+1\nb c\n", "line 1: 'a%+1' has a stray %", );
    REFUSED("# GraphBLAS vertex a%1\nb c\n", "has a stray %", );
    REFUSED("# GraphBLAS vertex a%00\nb c\n", "has a stray %", );
}

Test(graph, parallel_edges_follow_the_rule_in_both_directions)
{
    GRAPH_IS("1 2 5\n2 1 7\n1 1 2\n", "1>1:2>2:12 2>1:12", .undirected = true);
    GRAPH_IS("1 2 5\n2 1 7\n", "1>2:5 2>1:5", .undirected = true, .weights = DxB_WEIGHTS_LEAST);
    REFUSED("a b 1e308\na b 1e308\n", "from a to b does not fit", );
}

Test(graph, a_written_graph_keeps_its_vertices_and_their_labels)
{
    const char *const names[] = {"a.mtx", "a.csv", "a.tsv", "a.txt", "a.blob"};
    const char *const graphs[] = {"10,20\n20,30\n", "from,to\nsource,target\ntarget,7\n",
                                  "# GraphBLAS vertex 15\n10,20,3\n",
                                  ("# GraphBLAS vertex far%2C 100%25\nfrom,to\n\"a, "
                                   "\"\"b\"\"\",=c\n=c,#d\n#d,\"'e\nf\"\n\"x {}\",a b\n")};
    for (int g = 0; g < DIO_LENGTH(graphs); g++) {
        DxB_Graph G;
        OK(DxB_Graph_read(&G, file_with("in", graphs[g]), NULL));
        char *want = strdup(picture_of(&G));
        for (int k = 0; k < DIO_LENGTH(names); k++) {
            OK(DxB_Graph_write(names[k], &G, NULL));
            FILE_IS(names[k], want, );
        }
        free(want);
        OK(DxB_Graph_free(&G));
    }
    DxB_Graph G = {.A = matrix_of(GrB_FP64, ". . 1; . . .; . . .")};
    OK(DxB_Graph_write("a.csv", &G, NULL));
    FILE_IS("a.csv", "0>2 1 2", );
    OK(DxB_Graph_free(&G));
}

Test(graph, a_label_of_several_numbers_is_read_back_from_a_file_whose_name_tells_no_format)
{
    DxB_Graph G;
    OK(DxB_Graph_read(&G, file_with("in.csv", "from,to\n17,4 5 6\n"), NULL));
    char *want = strdup(picture_of(&G));
    OK(DxB_Graph_write("out", &G, &(DxB_FileOptions){.format = DxB_FILE_TSV}));
    FILE_IS("out", want, );
    free(want);
    OK(DxB_Graph_free(&G));
}

/* Several blocks and buckets of random edges, with a hub, repeats and a quoted line break. */
Test(graph, a_large_file_gives_its_edges_on_any_number_of_threads)
{
    enum { N = 400, COUNT = 120000 };
    static double want[N][N];
    FILE *file = fopen("large.csv", "w");
    fputs("source,target,weight,note\n", file);
    srand48(1);
    for (int k = 0; k < COUNT; k++) {
        const long i = k % 3 ? lrand48() % N : 7, j = lrand48() % N;
        want[i][j] += k + 1;
        fprintf(file, "\"vertex %ld\",vertex %ld,%d,\"a note\nin two lines\"\n", i, j, k + 1);
    }
    fclose(file);
    for (int threads = 1; threads <= 3; threads += 2) {
        static GrB_Index rows[COUNT], columns[COUNT];
        static double values[COUNT];
        GrB_Index count = COUNT;
        DxB_Graph G;
        double total = 0;
        OK(GxB_Global_Option_set_INT32(GxB_GLOBAL_NTHREADS, threads));
        OK(DxB_Graph_read(&G, "large.csv", NULL));
        OK(GrB_Matrix_extractTuples_FP64(rows, columns, values, &count, G.A));
        for (GrB_Index k = 0; k < count; total += values[k++])
            if (values[k] != want[strtol(G.names[rows[k]] + 7, NULL, 10)]
                                 [strtol(G.names[columns[k]] + 7, NULL, 10)] ||
                (k > 0 && rows[k] == rows[k - 1] && columns[k] <= columns[k - 1]))
                cr_assert_fail("entry %d", (int)k);
        cr_assert(total == COUNT * (COUNT + 1.0) / 2);
        EQUAL(G.facts.repeats, COUNT - count);
        cr_assert_str_eq(G.names[0], "vertex 7");
        OK(DxB_Graph_free(&G));
    }
}

TestSuite(starved_graphs, .init = enter_scratch_folder, .fini = leave_scratch_folder);

Test(starved_graphs, any_allocation_may_fail)
{
    const char *chain[] = {
        file_with("a.txt", "% bip x\n% GraphBLAS vertex z\nb 1 2\n1 1 3\nb 1 4\n"), "b.blob",
        "c.mtx", "d.csv"};
    start_counted_library();
    for (int step = 0, limit = 0; step < 3; limit++) {
        DxB_Graph G = {0};
        allow_allocations(limit);
        GrB_Info info = DxB_Graph_read(&G, chain[step], NULL);
        if (info == GrB_SUCCESS)
            info = DxB_Graph_write(chain[step + 1], &G, NULL);
        allow_all_allocations();
        OK(DxB_Graph_free(&G));
        cr_assert(info == GrB_SUCCESS || info == GrB_OUT_OF_MEMORY);
        step += info == GrB_SUCCESS;
        limit = info == GrB_SUCCESS ? -1 : limit;
    }
    FILE_IS("d.csv", "left:1>right:1:3 right:1>left:1:3>left:b:6 left:b>right:1:6", );
    stop_counted_library();
}
