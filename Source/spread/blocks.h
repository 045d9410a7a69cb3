/* Moving entries between ranks.
 *
 * *Bounds* are a number for each rank and one more, which cut some rows into a range for each rank.
 * A rank's *piece* of an object is its range of rows alone. Its *block* is the same entries in an
 * object of the whole size, so that operators see their true positions. Both are ordinary objects:
 * vectors if they have one column, and otherwise compressed by row.
 *
 * A function that makes an object leaves it to the caller to free, also after a failure. */
#ifndef DIO_SPREAD_BLOCKS_H
#define DIO_SPREAD_BLOCKS_H

#include "api/spread.h"
#include "record/operations.h"
#include "spread/job.h"

/* ---- bounds.c ---- */

/* What bounds begin with until they are chosen. */
enum { DIO_NO_BOUNDS = -1 };

/* Where rank r's range begins among `row_count` rows, even if the bounds were cut for another. */
static inline int64_t dio_first_row(const int64_t *bounds, int r, int64_t row_count)
{
    return r == dio_job.size ? row_count : dio_min(bounds[r], row_count);
}

void dio_cut_evenly(int64_t *bounds, int64_t row_count);
/* Collective: bounds that give each rank equally many entries. This rank has `count` of them. */
GrB_Info dio_cut_by_entries(int64_t *bounds, int64_t row_count, int64_t count,
                            int64_t (*row_of)(const void *context, int64_t entry),
                            const void *context);

/* ---- pieces.c ---- */

/* An empty piece or block. */
GrB_Info dio_new_local(dio_object **A, const dio_type *type, dio_size size);
/* Rank r's piece of A, or of A'. */
GrB_Info dio_take_piece(dio_object **piece, dio_object *A, bool transposed, const int64_t *bounds,
                        int r);
GrB_Info dio_block_of_piece(dio_object **block, dio_object *piece, const int64_t *bounds,
                            int64_t row_count);

/* Collective: out[r], unless it is null, becomes rank r's in[this rank], which was null. */
GrB_Info dio_exchange(dio_object **in, dio_object *const *out, const dio_type *type);
/* The same for one object each way. Either rank may be -1, for none. */
GrB_Info dio_pass(dio_object **in, int from, dio_object *out, int to);
/* Collective: this rank's piece of the sum of every rank's *T, which is freed on the way. */
GrB_Info dio_sum_by_owner(dio_object **piece, dio_object **T, const int64_t *bounds,
                          const dio_operator *add);

/* ---- vectors.c ---- */

/* Collective: makes the pieces of all ranks the content of the vector w. */
GrB_Info dio_gather(dio_object *w, dio_object *piece, const int64_t *bounds);
/* Collective: replaces the vector *T by the sum of every rank's. All get the same bits. */
GrB_Info dio_sum_everywhere(dio_object **T, const dio_operator *add);

/* ---- blocks.c ---- */

/* The object that holds this rank's entries of A. */
static inline dio_object *dio_local(dio_object *A)
{
    return A && A->spread ? A->spread->block : A;
}

/* A copy that shares A's arrays until it is written. */
GrB_Info dio_twin(dio_object **twin, dio_object *A);
/* With no block, and DIO_NO_BOUNDS. */
GrB_Info dio_spread_new(dio_spread **spread);

/* These two are collective, and choose the bounds if there are none yet. */

/* This rank's block of the entries that all ranks have in *T, at different places. It frees *T. */
GrB_Info dio_collect_block(dio_object **block, dio_object **T, int64_t *bounds);
/* This rank's block of A or of A', whether that is spread or whole. */
GrB_Info dio_align(dio_object **block, dio_object *A, bool transposed, int64_t *bounds);

/* These two conclude a collective call, whose outcome so far is `info`. If it succeeded on all
 * ranks, C gets the new content. Either way they free that, which may be null after a failure. */

GrB_Info dio_commit_whole(dio_object *C, dio_object *content, GrB_Info info);
/* A C of one column is a vector, and stays whole. */
GrB_Info dio_commit_spread(dio_object *C, dio_spread *content, GrB_Info info);

#endif
