/* Reading a file in parts, with the ordinary reader.
 *
 * Every rank reads the file's head, and parses the lines that start in its range of bytes. It takes
 * the first newline for the end of a line, though that may lie in a quoted cell; the rank before it
 * finds out. A rank does not know its line numbers, so the one with the file's first fault parses
 * its part again to word the error. */
#include "spread/calls.h"

#include "io/files.h"
#include "io/tuples.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- The bytes of a file, inflated, from some offset on ---- */

typedef struct {
    dio_gunzip file;
    int64_t offset;
    char skipped[1 << 16];
} source;

static int64_t give_bytes(void *context, void *bytes, int64_t size)
{
    source *s = context;
    const int64_t count = dio_gunzip_read(&s->file, bytes, size);
    s->offset += dio_max(count, 0);
    return count;
}

/* Stops short at the file's end, or at a fault. */
static GrB_Info open_at(source *s, const dio_input *head, int64_t offset)
{
    if (!dio_gunzip_open(&s->file, head->name))
        return DIO_REFUSE(head, 0, "%s", s->file.fault);
    if (!s->file.is_gzipped) {
        s->file.stream.avail_in = 0;
        s->offset = offset;
        return lseek(s->file.descriptor, offset, SEEK_SET) < 0
                   ? DIO_REFUSE(head, 0, "%s", strerror(errno))
                   : GrB_SUCCESS;
    }
    while (s->offset < offset &&
           give_bytes(s, s->skipped, dio_min(sizeof s->skipped, offset - s->offset)) > 0)
        continue;
    return GrB_SUCCESS;
}

static void close_source(source *s)
{
    if (s)
        dio_gunzip_close(&s->file);
    dio_free(s);
}

/* Of the text. One rank inflates a gzipped file to learn it. */
static GrB_Info agree_on_size(int64_t *size, const dio_input *head)
{
    GrB_Info info = GrB_SUCCESS;
    source *s = NULL;
    if (head->file->is_gzipped && dio_job.rank == 0 && dio_job.size > 1) {
        DIO_TRY(DIO_NEW_ZEROED(s, 1));
        DIO_TRY(open_at(s, head, INT64_MAX));
    }
    DIO_TRY(DIO_AGREE(s ? s->offset : head->file->size, head->file->size, dio_input_offset(head)));
    *size = dio_word(0, 0);
    if (dio_word(0, 1) != head->file->size || dio_word(0, 2) != dio_input_offset(head))
        info =
            DIO_REFUSE(head, 0, "ranks 0 and %d find different files of this name", dio_job.rank);

cleanup:
    close_source(s);
    return info;
}

/* ---- Parsing one part ---- */

typedef struct {
    int64_t start;      /* the offset of its first line */
    bool is_guess;      /* that line is the first to start there or later */
    int64_t limit, end; /* lines that start from the limit on are not its own; 0 for no limit */
    int64_t lines_before, entries_before, line_count;
} part;

static GrB_Info parse_part(part *p, dio_tuples *tuples, const dio_layout *layout,
                           const dio_input *head)
{
    GrB_Info info = GrB_SUCCESS;
    DxB_FileOptions options = *head->options;
    dio_input input = {
        .is_text = true, .ends_lines_in_cr = head->ends_lines_in_cr, .line = p->lines_before};
    source *s = NULL;
    dio_tuples_release(tuples);
    *tuples = (dio_tuples){
        .skips_values = tuples->skips_values, .parts = tuples->parts, .before = p->entries_before};
    DIO_TRY(dio_tuples_reserve(tuples, layout, 1)); /* so that all ranks have the same arrays */
    DIO_TRY(DIO_NEW_ZEROED(s, 1));
    DIO_TRY(open_at(s, head, p->start - p->is_guess));
    for (char c = 0; p->is_guess && c != '\n' && !(c == '\r' && head->ends_lines_in_cr);)
        p->is_guess = give_bytes(s, &c, 1) > 0;
    p->start = p->end = p->is_guess ? s->offset : p->start;

    if (p->limit == 0 || p->start < p->limit) {
        options.read = give_bytes;
        options.read_context = s;
        input.offset = p->start;
        input.limit = p->limit;
        info = dio_input_open(&input, head->name, &options);
        info = info == GrB_SUCCESS ? dio_parse_lines(tuples, layout, &input) : info;
        p->end = dio_min(dio_input_offset(&input), s->offset);
    }
    if (s->file.fault)
        info = DIO_REFUSE(head, 0, "%s", s->file.fault);

cleanup:
    p->is_guess = false;
    p->line_count = input.line - p->lines_before;
    dio_input_close(&input);
    close_source(s);
    return info;
}

/* ---- Joining the parts ---- */

/* What each rank tells of its part. */
enum { START, END, LINES, ENTRIES, FAILED };

/* The first rank whose part starts at the wrong place or has a fault, or else the job's size. */
static int first_unsound(const dio_layout *layout)
{
    int r = 0;
    for (int64_t entries = 0; r < dio_job.size; r++) {
        entries += dio_word(r, ENTRIES);
        if ((r > 0 && dio_word(r, START) != dio_word(r - 1, END)) || dio_word(r, FAILED) ||
            entries > layout->entry_count)
            break;
    }
    return r;
}

static GrB_Info parse_own_part(dio_tuples *tuples, const dio_layout *layout, dio_input *head)
{
    const int rank = dio_job.rank;
    const int64_t first = dio_input_offset(head);
    int64_t size = 0;
    DIO_CHECK(agree_on_size(&size, head));
    const int64_t share = dio_divide_up(dio_max(size - first, 1), dio_job.size);
    part p = {.start = first + rank * share,
              .is_guess = rank > 0,
              .limit = rank + 1 < dio_job.size ? first + (rank + 1) * share : 0};

    GrB_Info info = parse_part(&p, tuples, layout, head);
    for (;;) {
        DIO_CHECK(info == GrB_OUT_OF_MEMORY
                      ? info
                      : DIO_AGREE([START] = p.start, [END] = p.end, [LINES] = p.line_count,
                                  [ENTRIES] = tuples->count, [FAILED] = info != GrB_SUCCESS));
        const int unsound = first_unsound(layout);
        if (unsound == dio_job.size)
            break;
        if (unsound == rank && (rank == 0 || p.start == dio_word(rank - 1, END))) {
            p.lines_before = head->line + dio_sum_below(rank, LINES);
            p.entries_before = dio_sum_below(rank, ENTRIES);
            DIO_CHECK(parse_part(&p, tuples, layout, head));
            return DIO_REFUSE(head, 0, "the file changed while it was read");
        }
        if (rank > 0 && !dio_word(rank - 1, FAILED) && p.start != dio_word(rank - 1, END)) {
            p.start = dio_word(rank - 1, END);
            info = parse_part(&p, tuples, layout, head);
        }
    }
    head->line += dio_sum_of_words(LINES);
    tuples->before = dio_sum_below(rank, ENTRIES);
    tuples->after = dio_sum_of_words(ENTRIES) - tuples->before - tuples->count;
    return GrB_SUCCESS;
}

/* Adds the ids of `theirs` to `all`, and lists their keys there. */
static GrB_Info add_ids(dio_key *keys, dio_ids *all, const dio_ids *theirs)
{
    enum { BATCH = 128 };
    const dio_id *id = NULL;
    for (int64_t first = 0; first < theirs->count; first += BATCH) {
        dio_mention mentions[BATCH];
        const int64_t count = dio_min(BATCH, theirs->count - first);
        for (int64_t k = 0; k < count; k++) {
            id = dio_next_id(theirs, id);
            mentions[k] = (dio_mention){id->text, &keys[first + k], id->length, 0};
        }
        DIO_CHECK(dio_ids_add(all, mentions, count));
    }
    return GrB_SUCCESS;
}

/* Every rank makes the same table, of all ids in the order of their first mention. */
static GrB_Info merge_ids(dio_tuples *tuples)
{
    GrB_Info info = GrB_SUCCESS;
    dio_ids all = {0}, theirs = {0};
    dio_key *keys = NULL;
    for (int r = 0; r < dio_job.size; r++) {
        const bool is_own = r == dio_job.rank;
        DIO_TRY(DIO_AGREE(tuples->ids.count, tuples->ids.pool_size));
        if (dio_sum_of_words(0) == 0)
            break;
        const int64_t bytes = dio_word(r, 1);
        theirs.count = dio_word(r, 0);
        DIO_TRY(DIO_NEW(theirs.pool, is_own ? 0 : bytes));
        DIO_TRY(DIO_NEW(keys, theirs.count));
        DIO_TRY(dio_broadcast(is_own ? tuples->ids.pool : theirs.pool, bytes, r));
        DIO_TRY(add_ids(keys, &all, is_own ? &tuples->ids : &theirs));
        for (int axis = 0; axis < 2 && is_own; axis++)
            for (dio_key *key = tuples->keys[axis]; key < tuples->keys[axis] + tuples->count; key++)
                *key = *key < DIO_TEXT_KEY ? *key : keys[*key - DIO_TEXT_KEY];
        dio_ids_release(&theirs);
        dio_free(keys);
        keys = NULL;
    }
    theirs = tuples->ids;
    tuples->ids = all;
    all = (dio_ids){0};

cleanup:
    dio_ids_release(&all);
    dio_ids_release(&theirs);
    dio_free(keys);
    return info;
}

static GrB_Info parse(dio_tuples *tuples, const dio_layout *layout, dio_input *head)
{
    DIO_CHECK(parse_own_part(tuples, layout, head));
    DIO_CHECK(DIO_AGREE(tuples->extent[0], tuples->extent[1], tuples->is_weighted,
                        tuples->skipped_lines));
    for (int r = 0; r < dio_job.size; r++)
        for (int axis = 0; axis < 2; axis++)
            tuples->extent[axis] = dio_max(tuples->extent[axis], dio_word(r, axis));
    tuples->is_weighted = dio_sum_of_words(2) > 0;
    tuples->skipped_lines = dio_sum_of_words(3);
    return dio_is_alone() ? GrB_SUCCESS : merge_ids(tuples);
}

static GrB_Info merge(uint64_t *words, int64_t count, dio_merging rule)
{
    DIO_CHECK(dio_agree(NULL, 0));
    dio_job.counters[DxB_MPI_BYTES_SENT] += dio_job.size > 1 ? count * (int64_t)sizeof *words : 0;
    DIO_CHECK(dio_check_mpi(MPI_Iallreduce(MPI_IN_PLACE, words, (int)count, MPI_UINT64_T,
                                           rule == DIO_ANY_BITS ? MPI_BOR : MPI_MAX,
                                           dio_job.communicator, dio_job.requests)));
    return dio_await_requests(1, true);
}

typedef struct {
    dio_parts parts;
    dio_spread *result;
} reading;

static GrB_Info route(dio_tuples *tuples, size_t value_size, int64_t row_count,
                      const GrB_Index *rows)
{
    int64_t *bounds = ((const reading *)tuples->parts)->result->bounds;
    dio_tuple_array arrays[] = {{tuples->keys[0], sizeof(dio_key), tuples->keys[0]},
                                {tuples->keys[1], sizeof(dio_key), tuples->keys[1]},
                                {tuples->values, tuples->values ? value_size : 0, tuples->values}};
    const GrB_Info info = dio_route_tuples(arrays, &tuples->count, bounds, row_count);
    tuples->keys[0] = arrays[0].block;
    tuples->keys[1] = arrays[1].block;
    tuples->values = arrays[2].block;
    for (int r = 1; r < dio_job.size && rows && info == GrB_SUCCESS; r++)
        bounds[r] = bounds[r] < row_count ? (int64_t)rows[bounds[r]] : INT64_MAX;
    return info;
}

GrB_Info dio_spread_read(DxB_Graph *result, const char *path, const DxB_FileOptions *options,
                         bool is_graph)
{
    GrB_Info info = GrB_SUCCESS;
    DxB_Graph graph = {0};
    reading job = {{parse, merge, route}, NULL};
    struct stat status;
    if (options->read || strcmp(path, "-") == 0 ||
        (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
        DIO_TRY(DIO_FAIL(GrB_NOT_IMPLEMENTED,
                         "%s: a stream cannot be read in parts: save it as a file", path));
    DIO_TRY(dio_spread_new(&job.result));
    DIO_TRY(dio_file_read(&graph, path, options, is_graph, &job.parts));
    DIO_TRY(dio_new_local(&job.result->block, graph.A->stored.type, dio_size_of(graph.A, false)));
    DIO_TRY(dio_copy_matrix(&(dio_call){"read", job.result->block, .A = graph.A}));
    DIO_TRY(DIO_AGREE(graph.facts.repeats));
    graph.facts.repeats = dio_sum_of_words(0);

cleanup:
    info = dio_commit_spread(graph.A, job.result, info);
    if (info == GrB_SUCCESS)
        *result = graph;
    else
        dio_graph_release(&graph);
    return info;
}
