/* Merging the patterns of two compressed matrices.
 *
 * Tasks share the entries of both, in the order of the merge, and may cut a row anywhere but
 * between the two entries of a pair (Odeh et al., "Merge Path: Parallel Merging Made Simple"). */
#ifndef DIO_CPU_ENTRYWISE_MERGE_H
#define DIO_CPU_ENTRYWISE_MERGE_H

#include "cpu/support/tasks.h"
#include "matrix/view.h"

/* The two operands, with offsets for the same stored rows. A zeroed one is safe to release. */
typedef struct {
    int64_t row_count, entry_counts[2];
    const int64_t *offsets[2];
    const void *indices[2];
    bool wide;
    int sparser;            /* the operand with far fewer entries, or -1 */
    dio_buffer *aligned[2]; /* offsets made for the purpose */
} dio_merge;

/* For operands that have been read on the host. Gives T their rows, with offsets to fill. */
GrB_Info dio_merge_open(dio_merge *merge, dio_matrix *T, const dio_matrix *A, const dio_matrix *B);
void dio_merge_release(dio_merge *merge);

/* How many entries the union has in a task's share. */
int64_t dio_merge_count(const dio_merge *merge, dio_task task);

/* A point of the merge: a stored row, and a position of each operand in it. */
typedef struct {
    int64_t row, positions[2];
} dio_merge_cut;

typedef struct {
    dio_merge_cut at, end;
    int64_t target;
} dio_merge_cursor;

/* For a task whose first entry goes to position `target` of the union. */
dio_merge_cursor dio_merge_start(const dio_merge *merge, dio_task task, int64_t target);

enum { DIO_MERGE_CHUNK = 512 };

/* Entries of the union that one operand has, or both: their ranks among the chunk's entries of
 * the union, and of each operand that has them. */
typedef struct {
    int64_t count;
    int32_t targets[DIO_MERGE_CHUNK], sources[2][DIO_MERGE_CHUNK];
} dio_merged;

/* Where consecutive entries of each operand went. */
typedef struct {
    int64_t first_target, first_sources[2];
    bool one_sided; /* one operand has them all, in any number, and only the counts are set */
    dio_merged lone[2], pairs;
} dio_merge_chunk;

/* Writes the next chunk of T's indices, and the offsets that end rows in it. Returns false if the
 * task is done. */
bool dio_merge_next(dio_merge_chunk *chunk, dio_merge_cursor *cursor, const dio_merge *merge,
                    const dio_view *T);

#endif
