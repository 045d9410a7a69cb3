/* A graph for METIS (Karypis, METIS manual 5.1, section 4.1.1), which counts its vertices from 1:
 *
 *     VERTICES EDGES [FORMAT [WEIGHTS-PER-VERTEX]]
 *     a line for each vertex, perhaps blank: [size] [weights] neighbour [weight] neighbour ...
 *
 * The three digits of FORMAT tell whether there are sizes, weights of vertices, and weights of
 * edges. Each edge is listed at both its ends. */
#include "io/number.h"
#include "io/tuples.h"
#include "plan/route.h"

#define IF_EDGE_LIST " (if this is an edge list and no METIS graph, give --format txt)"

typedef struct {
    dio_tuples *tuples;
    const dio_layout *layout;
    const dio_input *input;
    int64_t skipped; /* how many numbers come before the neighbours */
    int64_t listed;
    uint64_t balance; /* a hash of each edge is added at one end and taken away at the other */
} metis_job;

static dio_span take_word(dio_span *line)
{
    *line = dio_trim(*line);
    const char *begin = line->begin;
    while (line->begin < line->end && !dio_is_blank(*line->begin))
        line->begin++;
    return (dio_span){begin, line->begin};
}

static GrB_Info read_neighbours(metis_job *job, int64_t vertex, dio_span line)
{
    dio_tuples *tuples = job->tuples;
    const dio_layout *layout = job->layout;
    for (int64_t k = 0; k < job->skipped && line.begin < line.end; k++)
        take_word(&line);
    DIO_CHECK(dio_tuples_reserve(tuples, layout, tuples->count + dio_span_length(line)));

    for (dio_span word; word = take_word(&line), word.begin < word.end; job->listed++) {
        int64_t other = 0;
        if (dio_parse_index(&other, word) || other < 1 || other-- > layout->size[0])
            return DIO_REFUSE(job->input, job->input->line + 1,
                              "'%.*s' is not a vertex from 1 to %" PRId64 IF_EDGE_LIST,
                              DIO_QUOTE(word), layout->size[0]);
        const dio_span weight = layout->value_field == DIO_NO_FIELD ? word : take_word(&line);
        if (tuples->values)
            DIO_CHECK(dio_parse_weight(tuples->values + tuples->count * layout->type->size, layout,
                                       job->input, job->input->line + 1, &weight));
        const uint32_t ends[] = {dio_min(vertex, other), dio_max(vertex, other)};
        const uint64_t hash = crc32(0, (const Bytef *)ends, sizeof ends);
        job->balance += other < vertex ? hash : other > vertex ? -hash : 0;
        tuples->keys[0][tuples->count] = vertex;
        tuples->keys[1][tuples->count] = other;
        tuples->count += other <= vertex;
    }
    return GrB_SUCCESS;
}

static GrB_Info read_counts(metis_job *job, dio_layout *layout, int64_t *edges, dio_span line)
{
    int64_t numbers[] = {0, 0, 0, 1};
    dio_line_fields fields;
    dio_split_line(&fields, line, DIO_BLANKS);
    bool fits = fields.count >= 2 && fields.count <= 4;
    for (int k = 0; fits && k < fields.count; k++)
        fits = !dio_parse_index(&numbers[k], fields.at[k]);
    const int64_t format = numbers[2];
    if (!fits || numbers[0] > INT32_MAX || format > 111 || format % 10 > 1 || format / 10 % 10 > 1)
        return DIO_REFUSE(job->input, job->input->line + 1,
                          "found '%.*s' in place of 'VERTICES EDGES [FORMAT]'" IF_EDGE_LIST,
                          DIO_QUOTE(dio_trim(line)));
    layout->size[0] = layout->size[1] = job->tuples->extent[0] = job->tuples->extent[1] =
        numbers[0];
    *edges = numbers[1];
    dio_expect_entries(2 * *edges);
    layout->value_field = format % 10 ? 1 : DIO_NO_FIELD;
    job->tuples->is_weighted = format % 10;
    job->skipped = format / 100 + format / 10 % 10 * numbers[3];
    return GrB_SUCCESS;
}

GrB_Info dio_read_metis(dio_tuples *tuples, dio_layout *layout, dio_input *input)
{
    GrB_Info info;
    metis_job job = {tuples, layout, input, 0, 0, 0};
    int64_t vertex = -1, edges = 0;
    layout->symmetry = DIO_SYMMETRIC;
    layout->undirected_by = "METIS";

    for (dio_span line; (info = dio_input_peek_any_line(input, &line)) == GrB_SUCCESS;
         dio_input_take_line(input)) {
        const bool is_blank = dio_span_length(dio_trim(line)) == 0;
        if (dio_is_comment(line) || (is_blank && (vertex < 0 || vertex == layout->size[0])))
            continue;
        if (vertex >= 0 && vertex == layout->size[0])
            return DIO_REFUSE(input, input->line + 1,
                              "the file goes on after its %" PRId64 " vertices" IF_EDGE_LIST,
                              vertex);
        DIO_CHECK(vertex < 0 ? read_counts(&job, layout, &edges, line)
                             : read_neighbours(&job, vertex, line));
        vertex++;
    }
    if (info != GrB_NO_VALUE)
        return info;
    if (vertex < 0 || job.listed != 2 * edges)
        return DIO_REFUSE(input, 0,
                          "the file lists %" PRId64 " neighbours for its %" PRId64
                          " edges, not two for each" IF_EDGE_LIST,
                          job.listed, edges);
    if (job.balance != 0)
        return DIO_REFUSE(input, 0,
                          "some edge is not listed at both its ends, as with a blank line too many "
                          "or too few" IF_EDGE_LIST);
    return GrB_SUCCESS;
}
