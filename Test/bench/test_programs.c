/* Whole programs: their answers, processes and records; never their times. */
#include "bench/programs/programs.h"
#include "running.h"

#include <math.h>
#include <stdlib.h>

FILE_SUITE(programs);

static int count_programs(bool lagraph, int without)
{
    int count = 0;
    for (program_id program = 0; program < PROGRAM_COUNT; program++)
        count += is_lagraph(program) == lagraph && !(programs[program].traits & without);
    return count;
}

static void check_family(bool lagraph, const char *arguments)
{
    skip_without("SUITESPARSE_ROOT");
    EQUAL(bench(arguments), 0);
    EQUAL(occurrences("out", "  equal\n"),
          count_programs(lagraph, 0) + count_programs(lagraph, UNDIRECTED));
    EQUAL(occurrences("out", "warm   over"), 1);
}

Test(programs, our_own_give_the_answers_of_suitesparse)
{
    check_family(false, "--columns first,warm --programs own rmat:8 oneway:8");
}

Test(programs, those_of_lagraph_give_the_answers_of_suitesparse)
{
    skip_without("LAGRAPH_ROOT");
    check_family(true, "--columns first,warm --programs lagraph rmat:8 oneway:8");
}

Test(programs, igraph_gives_our_answers_where_it_has_our_rules)
{
    EQUAL(bench("--columns warm --json record.json --programs bfs,sssp,betweenness,scc directed:7 "
                "--programs components,kcore,lcc,jaccard,leiden rmat:7"),
          0);
    if (occurrences("err", "no igraph"))
        cr_skip_test("python3 has no igraph");
    EQUAL(occurrences("record.json", "\"igraph_ms\": null"), 0);
    EQUAL(occurrences("record.json", "\"igraph_modularity\": 0."), 1);
}

Test(programs, each_list_serves_the_graphs_that_follow_it)
{
    file_with("karate.mtx", text_of(data_path("karate.mtx")));
    EQUAL(bench("--no-peers --unsorted --columns fresh --json record.json karate.mtx "
                "--programs triangles --programs bfs,components road:6 directed:6"),
          0);
    EQUAL(occurrences("record.json", "\"program\""), 4);
    EQUAL(occurrences("record.json", "\"karate.mtx\", \"program\": \"triangles\""), 1);
    EQUAL(occurrences("record.json", "\"checksum\": 45,"), 1);
    EQUAL(occurrences("record.json", "\"answers\": \"unchecked\""), 4);
    EQUAL(occurrences("record.json", "\"fresh_ms\": null"), 0);
    EQUAL(occurrences("record.json", "\"warm_ms\": null"), 4);
    EQUAL(occurrences("err", "no components on directed"), 1);
}

Test(programs, nothing_is_left_behind_unless_it_is_kept)
{
    setenv("TMPDIR", ".", 1);
    EQUAL(bench("--no-peers --base " DROP_IN " --programs bfs rmat:6"), 0);
    EQUAL(occurrences("out", "  equal\n"), 1);
    EQUAL(file_count(), 2); /* out and err */

    EQUAL(bench("--no-peers --columns first --keep it's --programs bfs rmat:6"), 0);
    /* NOLINTNEXTLINE(bugprone-command-processor): the printed command is meant for a shell. */
    EQUAL(system("sh err > again"), 0);
    EQUAL(occurrences("again", "answer: "), 1);
    remove_folder("it's");
}

Test(programs, a_process_is_stopped_at_its_time_limit)
{
    EQUAL(bench("--no-peers --columns fresh --time-limit 1e-9 --programs pagerank rmat:10"), 1);
    EQUAL(occurrences("out", "FAILED"), 1);
    EQUAL(occurrences("out", "fresh was stopped"), 1);
}

Test(programs, a_missing_lagraph_is_an_error_only_where_it_was_asked_for)
{
    setenv("LAGRAPH_ROOT", "nowhere", 1);
    EQUAL(bench("--no-peers --programs bfs,lagraph_bfs rmat:6"), 2);
    EQUAL(occurrences("err", "nowhere/lib/liblagraph"), 1);
    EQUAL(bench("--no-peers --columns first --programs all directed:6"), 0);
    EQUAL(occurrences("out", "unchecked"), count_programs(false, UNDIRECTED));
}

Test(programs, any_answer_that_differs_is_unsound)
{
    const program_answer right = {.entries = 7, .checksum = 1e6};
    const child_report report = {.runs = 2, .answer_count = 2, .answers = {right, right}};
    program_row row = {.program = PROGRAM_bfs, .by = {report, report, report, report}};
    cr_assert(is_sound_row(&row));
    for (process which = ON_PEER; which <= ON_REPEATED; which++) {
        row.by[which].answers[1].checksum++;
        cr_assert_not(is_sound_row(&row));
        row.by[which].answers[1].checksum = NAN;
        cr_assert_not(is_sound_row(&row));
        row.by[which] = report;
        row.by[which].answers[0].entries++;
        cr_assert_not(is_sound_row(&row));
        row.by[which] = report;
    }
    row.by[ON_PEER] = (child_report){.timed_out = true};
    cr_assert(is_sound_row(&row));
    row.by[ON_FORCED] = (child_report){.failure = "Segmentation fault"};
    cr_assert_not(is_sound_row(&row));
}
