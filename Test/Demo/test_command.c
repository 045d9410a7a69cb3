/* The `dioid` command, run as a user runs it. Expected figures are NetworkX's. */
#include "support/scratch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static void set_up(void)
{
    enter_scratch_folder();
    setenv("DATA", data_path(""), 1);
    setenv("COMMAND_FOLDER", COMMAND_FOLDER, 1);
    /* The stand-in device is part of test programs only. */
    if (getenv("DIOID_STAND_IN"))
        unsetenv("DIOID_DEVICE");
}

TestSuite(command, .init = set_up, .fini = leave_scratch_folder);

/* Runs a shell line, with $DATA for the data folder, and returns its exit status. */
static int shell(const char *line)
{
    char script[1000];
    snprintf(script, sizeof script, "PATH=$COMMAND_FOLDER:$PATH; (%s) >out 2>err", line);
    const int status = system(script);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* Its output, valid until the next file is read. */
static const char *succeeds(const char *line)
{
    const int status = shell(line);
    cr_assert(status == 0, "%s: %s", line, text_of("err"));
    return text_of("out");
}

static void has(const char *text, const char *words)
{
    cr_assert(strstr(text, words), "no '%s' in: %s", words, text);
}

static void prints(const char *line, const char *words)
{
    has(succeeds(line), words);
}

static void fails(const char *line, const char *words)
{
    cr_assert(shell(line) > 0, "%s", line);
    cr_assert_str_empty(text_of("out"));
    has(text_of("err"), words);
}

/* The number after these words, in the last output. */
static void near(const char *words, double want)
{
    const char *text = text_of("out");
    has(text, words);
    const double got = strtod(strstr(text, words) + strlen(words), NULL);
    cr_assert(fabs(got - want) <= 1e-7 * want, "%s %.12g, not %.12g", words, got, want);
}

Test(command, real_graphs_give_the_figures_of_networkx)
{
    const struct {
        const char *file;
        int triangles, reached, depth;
    } graphs[] = {{"karate.mtx", 45, 34, 3},
                  {"jagmesh7.mtx", 2016, 1138, 54},
                  {"bcsstk13.mtx.gz", 342300, 2003, 11}};
    for (int k = 0; k < 3; k++) {
        setenv("GRAPH", data_path(graphs[k].file), 1);
        succeeds("dioid triangles \"$GRAPH\" --json; dioid components \"$GRAPH\" --json; dioid bfs "
                 "\"$GRAPH\" --source 1 --json");
        near("\"triangles\":", graphs[k].triangles);
        near("\"components\":", 1);
        near("\"reached\":", graphs[k].reached);
        near("\"depth\":", graphs[k].depth);
    }
}

Test(command, karate_is_ranked_as_by_networkx)
{
    succeeds("dioid pagerank \"$DATA/karate.mtx\" --json");
    near("\"top\": [{\"vertex\": 34, \"score\":", 0.100919182);
    near("}, {\"vertex\": 1, \"score\":", 0.096997285);
    succeeds("dioid betweenness \"$DATA/karate.mtx\" --json");
    near("\"top\": [{\"vertex\": 1, \"score\":", 0.437635281);
    prints("dioid ktruss \"$DATA/karate.mtx\" -k 5 --json",
           "\"truss_vertices\": 6, \"truss_edges\": 14");
}

Test(command, the_summary_tells_the_times_and_the_place)
{
    const char *text = succeeds("dioid triangles \"$DATA/west0067.mtx\" --device cpu");
    has(text, "load time");
    has(text, "s on the CPU\n");
    has(text, "loops dropped: 2\n");
    has(text, "made undirected");
    prints("dioid devices --json", "\"gpu_usable\": ");
}

Test(command, info_describes_and_draws)
{
    prints("dioid info \"$DATA/as-typed/hermitian.mtx\" --json",
           "\"rows\": 3, \"cols\": 3, \"entries\": 5");
    has(text_of("out"), "\"sum\": 5.5, \"imaginary_sum\": 0");
    prints("dioid info \"$DATA/zenios.mtx.gz\" --json", "\"stored_zeros\": 25877");
    prints("printf '0 0\\n2 1\\n' | dioid info - --pattern",
           "┌──────┐\n│██    │\n│      │\n│  ██  │\n└──────┘\n");
    prints("echo 0 0 inf | dioid info - --json", "\"sum\": null");
}

Test(command, results_keep_the_ids_of_the_file_however_large)
{
    cr_assert_str_eq(
        succeeds("dioid bfs \"$DATA/as-typed/huge_sparse_ids.txt\" --source 4294967296 --output -"),
        "vertex,level,parent\n12,2,9007199254740993\n4294967296,0,4294967296\n"
        "9007199254740992,,\n9007199254740993,1,4294967296\n");
    succeeds("printf '5,9\\n70,8\\n9,7\\n' | dioid components - --output table.csv");
    cr_assert_str_eq(text_of("table.csv"), "vertex,component\n5,5\n7,5\n8,8\n9,5\n70,8\n");
    cr_assert_str_eq(succeeds("printf '1 2\\n2 5\\n5 1\\n5 6\\n' | dioid ktruss - -o -"),
                     "source,target,triangles\n1,2,1\n1,5,1\n2,5,1\n");
}

Test(command, a_huge_matrix_counts_its_empty_rows_without_storing_them)
{
    file_with("huge.mtx", "%%MatrixMarket matrix coordinate pattern general\n1000000000000 "
                          "1000000000000 2\n1 7\n7 1000000000000\n");
    prints("dioid components huge.mtx --json", "\"components\": 999999999998, \"largest_size\": 3");
    prints("dioid bfs huge.mtx --source 55 --json", "\"source\": 55, \"reached\": 1, \"depth\": 0");
    succeeds("dioid pagerank huge.mtx --json");
    near("{\"vertex\": 1000000000000, \"score\":", (1 + 0.85 + 0.85 * 0.85) / 1e12);
}

Test(command, weights_count_where_asked_for)
{
    file_with("roads.csv", "from;to;km\n1;2;0,5\n2;3;1\n1;3;4\n4;1;2\n");
    cr_assert_str_eq(succeeds("dioid sssp roads.csv --decimal-comma -o -"),
                     "vertex,distance\n1,0\n2,0.5\n3,1.5\n4,\n");
    prints("dioid sssp roads.csv --decimal-comma --undirected -s 3 --json",
           "\"reached\": 4, \"largest_distance\": 3.5");
    prints("dioid sssp roads.csv --columns from,to --json", "\"largest_distance\": 1,");
    prints("printf '0 1\\n0 1\\n' | dioid sssp - --json", "\"largest_distance\": 1,");
    succeeds("dioid pagerank roads.csv --decimal-comma --weighted --json");
    near("{\"vertex\": 3, \"score\":", 0.457658713);
}

Test(command, labels_stay_text_in_every_output)
{
    file_with("g.csv", "source,target\n\"Smith, \"\"J\"\"\",=1+1\n=1+1,Z\xfc\nZ\xfc,-7\n");
    cr_assert_str_eq(succeeds("dioid bfs g.csv --source =1+1 -o -"),
                     "vertex,level,parent\n\"Smith, \"\"J\"\"\",,\n\"'=1+1\",0,\"'=1+1\"\n"
                     "Z\xfc,1,\"'=1+1\"\n-7,2,Z\xfc\n");
    prints("dioid bfs g.csv --json", "\"source\": \"Smith, \\u0022J\\u0022\"");
    prints("dioid pagerank g.csv --json", "{\"vertex\": \"Z\\u00fc\"");
    fails("dioid bfs g.csv --source Z", "there is no vertex Z, but there is Z\xfc");
}

Test(command, the_summary_tells_how_the_file_was_taken)
{
    file_with("g.csv", "Roads\ntime,to,from,km\n9,1,2,5\n9,1,2,7\n");
    const char *text = succeeds("dioid pagerank g.csv --json");
    has(text,
        "{\"format\": \"CSV edge list\", \"columns\": \"source 3 (from), target 2 (to), weight 4 "
        "(km), ignored 1 (time)\", \"direction\": \"directed\", \"weights\": \"ignored\"");
    has(text, "merged with it: 1");
    has(text, "among the edges: 1");
    has(text, "--weighted follows them");
    prints("printf '0,1\\n5,6\\n' | dioid components - --header --json", "\"vertices\": 2");
}

Test(command, parallel_edges_mean_what_the_algorithm_needs)
{
    file_with("g.csv", "source,target,weight\n1,2,1\n2,1,20\n2,3,5\n3,1,5\n3,4,2\n");
    succeeds("dioid convert g.csv g.blob");
    for (int k = 0; k < 2; k++) {
        setenv("GRAPH", k ? "g.blob" : "g.csv", 1);
        succeeds("dioid pagerank $GRAPH --undirected --weighted --json");
        near("{\"vertex\": 4, \"score\":", 0.06762261201545);
        prints("dioid sssp $GRAPH --undirected -s 2 -o -", "\n1,1\n2,0\n3,5\n4,7\n");
    }
    prints("printf '1 2 40\\n1 2 25\\n' | dioid convert - - --parallel least", "\n1 2 25\n");
    prints("printf '1 2\\n1 2\\n' | dioid convert - - | dioid sssp - --json",
           "\"largest_distance\": 1,");
}

Test(command, sampled_betweenness_is_scaled_as_by_networkx)
{
    file_with("star", "0 1\n0 2\n0 3\n0 4\n0 5\n");
    cr_assert_str_eq(succeeds("for seed in 1 2 3 4 5 6; do dioid betweenness star -u --samples 2 "
                              "--seed $seed -o - | grep ^0,; done"),
                     "0,1\n0,1\n0,1\n0,1\n0,1\n0,1\n");
}

Test(command, compressed_files_archives_and_utf16_read_like_plain_ones)
{
    const char *const files[] = {"g.csv.zst", "g.csv.xz", "g.csv.bz2", "g.zip", "g.tar.gz"};
    for (int k = 0; k < 5; k++) {
        setenv("FILE", files[k], 1);
        prints("dioid sssp - --json <\"$DATA/packed/$FILE\"",
               "\"reached\": 3, \"largest_distance\": 4");
        fails("head -c 40 \"$DATA/packed/$FILE\" | dioid info -", "standard input");
    }
    prints("printf 'source\\ttarget\\r\\n\xc3\x85s\\tb\\r\\n' | iconv -f UTF-8 -t UTF-16 | dioid "
           "bfs - --json",
           "\"source\": \"\xc3\x85s\", \"reached\": 2");
    fails("dioid info \"$DATA/packed/two.zip\"", "beside a.csv there is b.csv");
    fails("(cat \"$DATA/packed/g.csv.bz2\"; echo damaged) | dioid info -", "damaged");
    fails("(head -c -8 \"$DATA/packed/g.tar.gz\"; echo checksum) | dioid info -",
          "gzip data is damaged");
}

Test(command, files_convert_through_every_format)
{
    succeeds(
        "dioid convert \"$DATA/west0067.mtx\" first.mtx && dioid convert first.mtx a.csv.gz && "
        "dioid convert a.csv.gz - --to blob | dioid convert - last.mtx && cmp first.mtx last.mtx");
    prints("dioid info last.mtx --json", "\"entries\": 294");
}

Test(command, generated_graphs_follow_their_seed)
{
    succeeds(
        "dioid generate rmat a.mtx --scale 8 && dioid generate rmat b.mtx --scale 8 --seed 1 && "
        "dioid generate rmat c.mtx --scale 8 --seed 2 && cmp a.mtx b.mtx && ! cmp a.mtx c.mtx");
    prints("dioid generate hub - --scale 6 | dioid components - --json",
           "\"components\": 1, \"largest_size\": 64");
    fails("dioid generate tree a.mtx", "'tree' is not a kind of graph");
    EQUAL(shell("dioid generate tree a.mtx"), 2);
}

Test(command, exec_passes_everything_on)
{
    EQUAL(shell("dioid exec sh -c 'exit 7' --help"), 7);
    EQUAL(shell("dioid exec ./missing"), 127);
}

Test(command, every_subcommand_has_help_with_an_example)
{
    prints("dioid --help", "Examples:");
    succeeds("for name in info bfs pagerank sssp components triangles ktruss betweenness convert "
             "generate exec devices; "
             "do dioid $name --help | grep -q \"^  dioid $name\" || exit 1; done");
    prints("dioid help bfs", "Usage: dioid bfs");
    prints("dioid exec -h", "Usage: dioid exec");
}

Test(command, errors_name_their_cause_and_print_no_result)
{
    fails("dioid", "Usage:");
    EQUAL(shell("dioid bfs --wrong"), 2);
    fails("dioid rank", "'rank' is not a command");
    fails("dioid bfs", "expected FILE");
    fails("dioid bfs a b", "one argument too many");
    fails("dioid bfs a --damping 0.5", "unrecognized option");
    fails("dioid pagerank a --damping 85", "--damping takes a number from 0 to below 1, not '85'");
    fails("dioid ktruss a -k 2", "whole number from 3");
    fails("dioid info \"$DATA/as-typed/truncated.mtx\" --json",
          "truncated.mtx, line 6: the file ends");
    fails("dioid bfs \"$DATA/karate.mtx\" --source 0", "there is no vertex 0, but there is 1");
    fails("dioid bfs \"$DATA/as-typed/windows_crlf.mtx\"", "square matrix, not 3 by 4");
    fails("dioid sssp \"$DATA/west0067.mtx\"", "vertex 1 reaches a negative cycle");
    fails("dioid sssp \"$DATA/complex.mtx\"", "complex values cannot be weights");
    fails("echo 0 1 nan | dioid sssp -", "must be finite");
    fails("printf '1 2 1e308\\n1 4 -1e308\\n2 3 1e308\\n' | dioid sssp -", "must be finite");
    fails("printf '1 2 1e-320\\n2 1 1\\n' | dioid pagerank - --weighted", "too small");
    fails("printf '1 2 1e308\\n1 3 1e308\\n' | dioid pagerank - --weighted", "must be finite");
    fails("dioid pagerank \"$DATA/west0067.mtx\" --weighted", "negative weight");
    fails("dioid bfs \"$DATA/karate.mtx\" -o no/table.csv", "no/table.csv: cannot write");
}

Test(command, an_output_that_cannot_be_written_is_refused_before_the_input_is_read)
{
    fails("dioid bfs absent.mtx -o no/table.csv", "no/table.csv: cannot write");
    fails("dioid convert absent.mtx no/graph.csv", "no/graph.csv: cannot write");
}

Test(command, no_output_replaces_its_graph)
{
    file_with("edges.csv", "1,2\n");
    file_with("g.e", "1 2\n");
    file_with("g.v", "1\n2\n3\n");
    fails("dioid convert edges.csv edges.csv", "would replace the graph");
    fails("ln edges.csv link.csv; dioid convert edges.csv link.csv", "would replace the graph");
    fails("dioid bfs - --output edges.csv <edges.csv", "would replace the graph");
    fails("dioid convert edges.csv - >>edges.csv", "would replace the graph");
    fails("dioid bench --csv edges.csv edges.csv", "edges.csv");
    fails("dioid bfs g.e -o g.v", "would replace the graph's vertices");
    fails("dioid convert g.e g.v --to txt", "would replace the graph's vertices");
    fails("dioid bfs edges.csv -o ./edges.csv", "would replace the graph");
    cr_assert_str_eq(text_of("edges.csv"), "1,2\n");
}

Test(command, a_table_is_gzipped_as_its_name_says)
{
    cr_assert_str_eq(succeeds("echo 1 2 | dioid bfs - -o t.csv.gz >summary && gzip -dc t.csv.gz"),
                     "vertex,level,parent\n1,0,1\n2,1,1\n");
}

Test(command, standard_output_by_its_name_is_appended_to)
{
    file_with("log", "old\n");
    succeeds("echo 1 2 | dioid components - -o /dev/stdout >>log");
    cr_assert_str_eq(text_of("log"), "old\nvertex,component\n1,1\n2,1\n");
}

Test(command, a_table_that_cannot_be_finished_leaves_the_old_one)
{
    file_with("table.csv", "old");
    fails("trap '' XFSZ; ulimit -f 1; dioid bfs \"$DATA/jagmesh7.mtx\" -o table.csv --device cpu",
          "File too large");
    cr_assert_str_eq(text_of("table.csv"), "old");
    EQUAL(file_count(), 3);
}

Test(command, graphs_without_edges_or_vertices_are_no_special_case)
{
    file_with("none.mtx", "%%MatrixMarket matrix coordinate real general\n0 0 0\n");
    file_with("two.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 0\n");
    succeeds("for name in info pagerank components triangles ktruss betweenness; do dioid $name "
             "none.mtx && dioid $name two.mtx || exit 1; done");
    prints("dioid pagerank two.mtx -o -", "1,0.5\n2,0.5\n");
    fails("dioid bfs none.mtx", "no vertices");
}

Test(command, cores_clustering_and_similarity_are_those_of_networkx)
{
    prints("dioid kcore $DATA/karate.mtx --json", "\"largest_core_number\": 4");
    near("\"core_vertices\":", 10);
    succeeds("dioid lcc $DATA/karate.mtx --json");
    near("\"mean_coefficient\":", 0.5706384782);
    prints("dioid jaccard $DATA/karate.mtx --json", "\"pairs\": 78");
    near("\"mean_similarity\":", 0.1397934119);
    prints("dioid bfs $DATA/karate.mtx --source 1 --max-depth 1 --json", "\"reached\": 17");
}

Test(command, communities_and_strong_components_are_named_by_a_vertex)
{
    file_with("g.csv", "from,to\na,b\nb,c\nc,a\nc,d\nd,e\ne,f\nf,d\nf,f\n");
    const char *halves = "a,a\nb,a\nc,a\nd,d\ne,d\nf,d\n";
    prints("dioid scc g.csv --output -", halves);
    prints("dioid scc g.csv --undirected --json", "\"components\": 1");
    prints("dioid leiden g.csv --output -", halves);
    prints("dioid leiden g.csv --seed 3 --json", "\"undirected_edges\": 8");
    near("\"modularity\":", 7.0 / 8 - (7 * 7 + 9 * 9) / 256.0);
    prints("dioid leiden g.csv --resolution 0 --json", "\"communities\": 1");
    prints("dioid cdlp g.csv --max-rounds 1 --output -", "a,b\nb,a\nc,a\nd,c\ne,d\nf,d\n");
}

Test(command, jaccard_takes_pairs_by_their_labels)
{
    file_with("pairs.txt", "34 1\n5 6\n");
    prints("dioid jaccard $DATA/karate.mtx --pairs pairs.txt --output -",
           "similarity\n5,6,0.75\n34,1,0.137931");
    fails("dioid jaccard $DATA/karate.mtx --pairs pairs.txt --output pairs.txt", "would replace");
    file_with("pairs.txt", "1 35\n");
    fails("dioid jaccard $DATA/karate.mtx --pairs pairs.txt", "no vertex 35");
}
