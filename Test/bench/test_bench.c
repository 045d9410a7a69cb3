/* The benchmark's answers, records and refusals; never its times. */
#include "bench/harness.h"
#include "running.h"

#include <math.h>

FILE_SUITE(bench);

Test(bench, every_job_gives_the_answer_of_suitesparse)
{
    skip_without("SUITESPARSE_ROOT");
    EQUAL(bench("--jobs all --json record.json rmat:8 grid:8"), 0);
    /* A grid leaves out shortest paths. */
    EQUAL(occurrences("record.json", "\"answers\": \"equal\""), 2 * JOB_COUNT - 1);
    EQUAL(occurrences("record.json", "\"suitesparse\": \"SuiteSparse "), 1);
}

Test(bench, thin_and_hypersparse_graphs_give_the_answers_of_suitesparse)
{
    skip_without("SUITESPARSE_ROOT");
    EQUAL(bench("--jobs extract_rows,extract_both,transpose,mxv,mxm,bfs --json record.json "
                "thin:9 hypersparse:8"),
          0);
    EQUAL(occurrences("record.json", "\"answers\": \"equal\""), 11);
    EQUAL(occurrences("err", "no bfs on hypersparse"), 1);
}

Test(bench, directed_graphs_give_the_answers_of_suitesparse)
{
    skip_without("SUITESPARSE_ROOT");
    EQUAL(bench("--jobs transpose,bfs,pagerank,sssp,betweenness,triangles directed:8 oneway:8"), 0);
    EQUAL(occurrences("out", "equal"), 10);
    EQUAL(occurrences("err", "no triangles on directed"), 1);
}

Test(bench, another_build_of_dioid_is_a_peer)
{
    EQUAL(bench("--no-peers --base " DROP_IN " --jobs mxv,bfs --json record.json rmat:8"), 0);
    EQUAL(occurrences("record.json", "\"answers\": \"equal\""), 2);
    EQUAL(occurrences("record.json", "\"base_warm_runs\": 1"), 2);
}

Test(bench, suitesparse_extracts_hypersparse_columns_only_when_asked)
{
    skip_without("SUITESPARSE_ROOT");
    EQUAL(bench("hypersparse:8"), 0);
    EQUAL(occurrences("out", "equal"), 14);
    EQUAL(occurrences("out", "extract_both"), 0);
    EQUAL(bench("--no-peers hypersparse:8"), 0);
    EQUAL(occurrences("out", "extract_both"), 1);
}

Test(bench, a_file_is_a_graph_and_records_hold_its_answers)
{
    file_with("k\"a.mtx", text_of(data_path("karate.mtx")));
    EQUAL(
        bench(
            "--no-peers --jobs build,triangles,mxm,ewise_add --csv - --json record.json k\"a.mtx"),
        0);
    EQUAL(occurrences("out", "\n"), 5);
    EQUAL(occurrences("out", "\"k\"\"a.mtx\",\"triangles\""), 1);
    EQUAL(occurrences("record.json", "\"graph\": \"k\\u0022a.mtx\""), 4);
    EQUAL(occurrences("record.json", "\"answers\": \"unchecked\""), 4);
    EQUAL(occurrences("record.json", "\"input_entries\": 312, \"result_entries\": 156,"), 1);
    EQUAL(occurrences("record.json", "\"result_entries\": 1, \"checksum\": 45,"), 1);
}

Test(bench, a_file_may_have_names_and_keep_its_direction)
{
    file_with("g.csv", "from,to\nann,bo\nbo,cy\n");
    EQUAL(bench("--no-peers --jobs build --json record.json g.csv"), 0);
    EQUAL(occurrences("record.json", "\"vertices\": 3, \"input_entries\": 4,"), 1);
    EQUAL(bench("--no-peers --jobs build,triangles --json record.json g.csv --directed"), 0);
    EQUAL(occurrences("record.json", "\"vertices\": 3, \"input_entries\": 2,"), 1);
    EQUAL(occurrences("err", "no triangles on g.csv"), 1);
}

Test(bench, an_answer_that_differs_is_unsound)
{
    const measurement right = {.runs = 1, .result = {.entries = 7, .checksum = 1e6}};
    outcome o = {.job = JOB_select, .by = {right, right, right}};
    cr_assert(is_sound(&o));
    o.by[VENDOR].result.entries++;
    cr_assert_not(is_sound(&o));
    o.by[VENDOR].runs = 0;
    cr_assert(is_sound(&o));
    o.by[DIOID].result.checksum++;
    cr_assert_not(is_sound(&o));
    o.by[DIOID].result.checksum = NAN;
    cr_assert_not(is_sound(&o));
}

Test(bench, bad_arguments_are_refused_with_their_cause)
{
    const struct {
        const char *arguments, *cause;
        int status;
    } cases[] = {{"--jobs mxv,sort", "'sort'", 2},
                 {"rmat:99", "from 1 to 31", 2},
                 {"--seconds soon", "'soon'", 2},
                 {"--csv no/such.csv", "no/such.csv", 2},
                 {"--peer no/libgraphblas.so", "no/libgraphblas.so", 2},
                 {"--base no/libgraphblas.so", "no/libgraphblas.so", 2},
                 {"--json ./loop.txt loop.txt", "would replace a graph", 2},
                 {"--programs bfs,sort", "'sort'", 2},
                 {"--programs bfs --columns hot", "'hot'", 2},
                 {"--programs bfs --jobs mxv", "separate runs", 2},
                 {"--programs bfs --peer " DROP_IN, "--base takes", 2},
                 {"--programs bfs --no-peers absent.mtx", "absent.mtx", 1},
                 {"--time-limit 5", "need: '--programs'", 2},
                 {"--no-peers absent.mtx", "absent.mtx", 1},
                 {"--no-peers loop.txt", "no edge", 1},
                 {"--no-peers far.mtx", "below 2^31", 1}};
    file_with("loop.txt", "1 1\n");
    file_with("far.mtx",
              "%%MatrixMarket matrix coordinate pattern general\n99999999999 99999999999 1\n1 2\n");
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        EQUAL(bench(cases[k].arguments), cases[k].status);
        cr_assert(occurrences("err", cases[k].cause), "%s: %s", cases[k].arguments, text_of("err"));
    }
}
