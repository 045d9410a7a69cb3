/* Moving matrices between their whole and spread forms. */
#include "spread/ranks.h"

#include "record/operations.h"

#include <stdlib.h>
#include <time.h>
#include <zlib.h>

/* There are more ranks than cores. */
static void sleep_until_done(MPI_Request *request)
{
    for (int done = 0; MPI_Test(request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done;)
        nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
}

void *gather_bytes(int64_t *total, const void *bytes, int64_t count)
{
    enum { MOST_RANKS = 64 };
    int own = (int)count, counts[MOST_RANKS], starts[MOST_RANKS];
    MPI_Request *request = malloc(sizeof(MPI_Request));
    cr_assert(request && rank_count <= MOST_RANKS);
    MPI_Iallgather(&own, 1, MPI_INT, counts, 1, MPI_INT, MPI_COMM_WORLD, request);
    sleep_until_done(request);
    *total = 0;
    for (int r = 0; r < rank_count; *total += counts[r++])
        starts[r] = (int)*total;
    char *all = calloc(*total + 1, 1);
    cr_assert(all);
    MPI_Iallgatherv(bytes, own, MPI_BYTE, all, counts, starts, MPI_BYTE, MPI_COMM_WORLD, request);
    sleep_until_done(request);
    free(request);
    return all;
}

int64_t largest_of_ranks(int64_t number)
{
    int64_t bytes, *all = gather_bytes(&bytes, &number, sizeof number);
    for (int r = 0; r < rank_count; r++)
        number = dio_max(number, all[r]);
    free(all);
    return number;
}

void meet_others(void)
{
    largest_of_ranks(0);
}

bool is_same_on_all_ranks(const void *bytes, int64_t count)
{
    int64_t total;
    char *all = gather_bytes(&total, bytes, count);
    const bool same = total == count * rank_count && !memcmp(all, all + count, total - count);
    free(all);
    return same;
}

bool is_spread(GrB_Matrix A)
{
    return A && A->spread;
}

/* The rows, then the columns, then the values, in one block. */
typedef struct {
    GrB_Index count, *rows, *columns;
    char *values;
} entry_list;

static entry_list list_in(void *block, int64_t count)
{
    GrB_Index *words = block;
    return (entry_list){count, words, words + count, (char *)(words + 2 * count)};
}

static int64_t entry_size(GrB_Matrix A)
{
    return (int64_t)(2 * sizeof(GrB_Index) + A->stored.type->size);
}

static entry_list entries_of(GrB_Matrix A)
{
    void *block = calloc(matrix_count(A) + 1, entry_size(A));
    cr_assert(block);
    entry_list list = list_in(block, matrix_count(A));
    OK(dio_extract_tuples(list.rows, list.columns, list.values, A->stored.type, &list.count, A));
    return list;
}

void spread_in_place(GrB_Matrix A, int64_t turn)
{
    const size_t size = A->stored.type->size;
    const entry_list list = entries_of(A);
    GrB_Index count = 0;
    for (GrB_Index k = 0; k < list.count; k++) {
        list.rows[count] = list.rows[k];
        list.columns[count] = list.columns[k];
        memmove(list.values + count * size, list.values + k * size, size);
        count += (int)(k / turn % rank_count) == rank;
    }
    OK(GrB_Matrix_clear(A));
    OK(DxB_Matrix_build_spread(A, list.rows, list.columns, list.values, (GrB_Type)A->stored.type,
                               count, NULL));
    free(list.rows);
}

GrB_Matrix spread_copy(GrB_Matrix A)
{
    GrB_Matrix copy = NULL;
    OK(GrB_Matrix_dup(&copy, A));
    spread_in_place(copy, 3);
    return copy;
}

GrB_Matrix whole_copy(GrB_Matrix A)
{
    GrB_Matrix block = NULL, whole = NULL;
    GrB_Index first = 0, end = 0;
    OK(DxB_Matrix_block(&block, &first, &end, A));
    const dio_type *type = A->stored.type;
    const entry_list own = entries_of(block);
    for (GrB_Index k = 0; k < own.count; k++)
        cr_assert(own.rows[k] >= first && own.rows[k] < end, "a block has a row of another");

    int64_t bytes;
    GrB_Index *rows = gather_bytes(&bytes, own.rows, (int64_t)(own.count * sizeof *rows));
    const int64_t count = bytes / (int64_t)sizeof *rows;
    GrB_Index *columns = gather_bytes(&bytes, own.columns, (int64_t)(own.count * sizeof *rows));
    void *values = gather_bytes(&bytes, own.values, (int64_t)(own.count * type->size));
    EQUAL(matrix_count(A), count);
    for (int64_t k = 1; k < count; k++)
        cr_assert(rows[k - 1] <= rows[k], "the blocks are out of order");
    OK(GrB_Matrix_new(&whole, (GrB_Type)type, dio_object_rows(A), dio_object_columns(A)));
    OK(dio_build(&(dio_call){"gather", whole, .x.value = {type, values},
                             .rows = {DIO_LISTED_INDICES, count, .array = rows},
                             .columns = {DIO_LISTED_INDICES, count, .array = columns}},
                 count));
    free(own.rows);
    free(rows);
    free(columns);
    free(values);
    OK(GrB_free(&block));
    return whole;
}

uint32_t digest_of(GrB_Matrix A)
{
    GrB_Matrix whole = is_spread(A) ? whole_copy(A) : NULL;
    const int64_t shape[] = {A->stored.type->code, dio_object_rows(A), dio_object_columns(A)};
    const entry_list list = entries_of(whole ? whole : A);
    const uint32_t digest = crc32_z(crc32_z(0, (const Bytef *)shape, sizeof shape),
                                    (const Bytef *)list.rows, list.count * entry_size(A));
    free(list.rows);
    OK(GrB_free(&whole));
    return digest;
}

int64_t mpi_counter(DxB_MPI_Counter which)
{
    int64_t value = 0;
    OK(DxB_MPI_Counter_get(&value, which));
    return value;
}

DxB_RandomOptions rmat(int scale, bool undirected)
{
    const GrB_Index n = (GrB_Index)1 << scale;
    return (DxB_RandomOptions){DxB_RANDOM_RMAT, undirected, 7, n, n, 16 * n, .heaviest = 255};
}
