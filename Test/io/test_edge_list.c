/* Reading edge lists as people save them: each gives the clean file's matrix, or a refusal. */
#include "reading.h"

FILE_SUITE(edge_list);

#define WEIGHTED ". 0.5 .; . . .; 3 . ."
#define UNWEIGHTED ". 1 .; . . .; 1 . ."

Test(edge_list, separators_quotes_and_line_ends)
{
    READS_AS("0 1 0.5\n2 0 3\n", WEIGHTED, );
    READS_AS("  0 \t1\t\t0.5 \n2 0 3", WEIGHTED, );
    READS_AS("0;1;0.5\r\n2;0;3\r\n", WEIGHTED, );
    READS_AS("0|1|0.5\r2|0|3\r", WEIGHTED, );
    READS_AS("0 , 1, 0.5\n2,\t0,3\n", WEIGHTED, );
    READS_AS("\"0\",\"1\",\"0.5\"\n'2','0',\" 3\"\n", WEIGHTED, );
    READS_AS("\n,,\n0,1,0.5,,\n\n,,,\n# a remark\n2,0,3,\n \n", WEIGHTED, );
    READS_AS("0.0e0 1.0e0 5e-1\n2.0 0.0 3.0\n", WEIGHTED, );
}

Test(edge_list, titles_and_headers_are_skipped)
{
    READS_AS("from to\n0 1\n2 0\n", UNWEIGHTED, );
    READS_AS("Flights from Oslo to Rome in 2024\n0 1\n2 0\n", UNWEIGHTED, );
    READS_AS("My graph\n0,1,0.5\n2,0,3\n", WEIGHTED, );
    READS_AS("sep=;\nMy graph;;\n;;\nnode1;node2;cost\n0;1;0.5\n2;0;3\n", WEIGHTED, );
    READS_AS("From node\tTo node\tLength in km\n0\t1\t0.5\n2\t0\t3\n", WEIGHTED, );
    READS_AS("% sym unweighted\n% 2 3 3\n0 1\n2 0\n", UNWEIGHTED, );
}

Test(edge_list, a_header_tells_which_column_is_which)
{
    READS_AS("Weight,Target,Source\n0.5,1,0\n3,0,2\n", WEIGHTED, );
    READS_AS("dst src\n1 0\n0 2\n", UNWEIGHTED, );
    READS_AS(",a,b\n0,0,1\n1,2,0\n", UNWEIGHTED, );
    READS_AS("id,source,target\n7,0,1\n8,2,0\n", UNWEIGHTED, );
    READS_AS("EdgeID,Node1,Node2\n7,0,1\n8,2,0\n", UNWEIGHTED, );
    READS_AS("TARGETID,SOURCEID,time\n1,0,1700000000\n0,2,1700000001\n", UNWEIGHTED, );
    READS_AS("source,target,affinity\n0,1,0.5\n2,0,3\n", WEIGHTED, );
    READS_AS("id,friend\n0,1\n2,0\n", UNWEIGHTED, );
    READS_AS("source,target,timestamp\n0,1,1700000000\n2,0,1700000001\n", UNWEIGHTED, );
    READS_AS("Source,Target,Type,Id,Note,Weight,Label\n0,1,Directed,0,\"a, "
             "\"\"b\"\"\",0.5,\n2,0,Directed,1,it's,3,x\n",
             WEIGHTED, );
}

Test(edge_list, a_header_may_be_a_comment)
{
    READS_AS("# dst src cost\n1 0 0.5\n0 2 3\n", WEIGHTED, );
    READS_AS("# weight, col, row\n# a remark\n0.5,1,0\n3,0,2\n", WEIGHTED, );
    READS_AS("%source\ttarget\ttimestamp\n0\t1\t1700000000\n2\t0\t1700000001\n", UNWEIGHTED, );
    READS_AS("# 1 0\n0 1\n2 0\n", UNWEIGHTED, );
    READS_AS("# Roads to from\n0 1 0.5\n2 0 3\n", WEIGHTED, );
    READS_AS("# to do\n0 1\n2 0\n", UNWEIGHTED, );
    READS_AS("# source -> target\n0 1 0.5\n2 0 3\n", WEIGHTED, );
    READS_AS("# source target\n0 1 0.5\n2 0 3\n", WEIGHTED, );
    READS_AS("# target,source\nsource,target\n0,1\n2,0\n", UNWEIGHTED, );
}

Test(edge_list, words_beside_the_ids_do_not_make_an_edge_a_title)
{
    READS_AS("0 1 {'colour': 'red', 'kind': 'road'}\n2 0 {}\n", UNWEIGHTED, .columns = "1,2");
    REFUSED("0 1 the way to Rome\n2 0\n", "line 1: it is not certain what the 6 columns", );
    READS_AS("date,from,to\n2024-01-01 10:00,0,1\n2024-01-02 11:00,2,0\n", UNWEIGHTED, );
    READS_AS("label\tfrom\tto\nNew York\t0\t1\nOslo\t2\t0\n", UNWEIGHTED, );
    READS_AS("New York; 0; 1\nOslo; 2; 0\n", UNWEIGHTED, .columns = "2,3");
}

Test(edge_list, notes_survive_a_spreadsheet)
{
    READS_AS("# GraphBLAS type float,,\n# GraphBLAS size 1 3,,\nsource,target,weight\n"
             "0,1,16777217\n",
             ". 16777216 .", );
}

Test(edge_list, columns_can_be_chosen)
{
    READS_AS("9 0 1 0.5\n9 2 0 3\n", WEIGHTED, .columns = "2,3,4");
    READS_AS("0 1 {}\n2 0 {'weight': 3}\n", UNWEIGHTED, .columns = "1,2");
    READS_AS("a,b,c,d\n1,0.5,0,9\n0,3,2,9\n", WEIGHTED, .columns = "c, a, B");
    REFUSED("a,b\n0,1\n", "there is no column 'z'", .columns = "a,z");
    REFUSED("0,1\n", "line 1: '0,1' has nothing in field 3", .columns = "1,3");
    REFUSED("0,1\n", "is not source,target", .columns = "1");
}

Test(edge_list, a_decimal_comma_must_be_asked_for)
{
    READS_AS("0;1;0,5\n2;0;3\n", WEIGHTED, .decimal_comma = true);
    READS_AS("0,1,\"0,5\"\n2,0,3\n", WEIGHTED, .decimal_comma = true);
    REFUSED("0;1;3\n2;0;1,234\n", "line 2: the comma in '1,234' may mark decimals or thousands", );
    READS_AS("0;0;1.234.000,5\n", "1234000.5", .decimal_comma = true);
    REFUSED("0;1;1.23\n", "line 1: the value '1.23' is not a number", .decimal_comma = true);
    REFUSED("0;1;0.125\n", "line 1: the value '0.125' is not a number", .decimal_comma = true);
}

Test(edge_list, ambiguous_columns_are_refused)
{
    REFUSED("0,1,0,5\n", "in, line 1: it is not certain what the 4 columns", );
    REFUSED("title\nsource,target,cost,length\n0,1,2,3\n", "line 2: it is not certain", );
    REFUSED("id,one,other\n0,1,2\n", "line 1: it is not certain", );
    REFUSED("source,source,target\n0,1,2\n", "it is not certain", );
    REFUSED("\"V1\" \"V2\"\n\"1\" 0 1\n", "names 2 columns but the edges have 3", );
    REFUSED("a,b\n1,0,1\n", "line 1: the header 'a,b' names 2 columns", );
}

Test(edge_list, a_damaged_edge_is_never_skipped)
{
    REFUSED("O,1\n1,2\n", "line 1: the vertex id 'O' is not a number", );
    REFUSED("x 1\n1 2\n", "line 1: the vertex id 'x' is not a number", );
    REFUSED("source,target\nann,bob\n1,2\n", "line 2: the vertex id 'ann' is not a number", );
    REFUSED("New York,5\n1,2\n", "line 1: the vertex id 'New York' is not a number", );
    REFUSED("ann,bob\nbob,eve\n", "line 1: the vertex id 'ann' is not a number", );
    REFUSED("0,1\n#REF!,2\n", "line 2: the vertex id '#REF!'", );
    REFUSED("0,1,2\n1,2,\n", "line 2: '1,2,' has nothing in field 3", );
    REFUSED("0,1,2\n1,,2\n", "line 2: the vertex id '' is not a number", );
    REFUSED("0 1\n1 2 3\n", "line 2: '1 2 3' has 3 fields, where an edge has 2", );
    REFUSED("0,1\n1.23457E+15,1\n", "has lost its last digits", );
    REFUSED("0,1152921504606846976\n", "is not below 2^60", );
    REFUSED("4\n0 1\n", "line 1: '4' is not an edge", );
    REFUSED("source,target\n", "in: the file has no edges", );
}

Test(edge_list, a_first_line_of_counts_does_not_pass_for_an_edge)
{
#define FIVE_EDGES "0 1\n1 2\n2 0\n1 0\n2 2\n"
    REFUSED("3 5\n" FIVE_EDGES, "in, line 1: this may be the number of vertices and edges", );
    REFUSED("2 3 5\n1 1 7\n1 2 7\n1 3 7\n2 1 7\n2 2 7\n", "line 1: this may be the number", );
    REFUSED("\n# My graph\n3 5\n" FIVE_EDGES, "line 3: this may be the number", );
    REFUSED("vertices edges\n3 5\n" FIVE_EDGES, "line 2: this may be the number", );
    READS_AS("# source target\n2 5\n" FIVE_EDGES,
             ". 1 . . . .; 1 . 1 . . .; 1 . 1 . . 1; . . . . . .; . . . . . .; . . . . . .", );
    READS_AS("#3 5\n" FIVE_EDGES, ". 1 .; 1 . 1; 1 . 1", );
    READS_AS("2 1\n1 2\n", ". . .; . . 1; . 1 .", );
    READS_AS("3 5\n" FIVE_EDGES,
             ". 1 . . . .; 1 . 1 . . .; 1 . 1 . . .; . . . . . 1; . . . . . .; . . . . . .",
             .columns = "1,2");
}
