/* What the tests of spread matrices share. All these functions are collective, and send their own
 * messages. */
#ifndef TEST_SPREAD_RANKS_H
#define TEST_SPREAD_RANKS_H

#include "dioid_mpi.h"
#include "support/support.h"

extern int rank, rank_count;

/* The bytes of all ranks in their order. The caller frees them. */
void *gather_bytes(int64_t *total, const void *bytes, int64_t count);
void meet_others(void);
int64_t largest_of_ranks(int64_t number);
bool is_same_on_all_ranks(const void *bytes, int64_t count);

bool is_spread(GrB_Matrix A);
/* Makes a whole A spread, from tuples that the ranks give in turns of that length. */
void spread_in_place(GrB_Matrix A, int64_t turn);
GrB_Matrix spread_copy(GrB_Matrix A);
/* A new, whole matrix with the entries of all blocks, which are checked against their bounds. */
GrB_Matrix whole_copy(GrB_Matrix A);

/* Of a matrix or vector, spread or not, on this rank: type, size, and every bit of every entry. */
uint32_t digest_of(GrB_Matrix A);
#define SAME_OBJECTS(A, B) EQUAL(digest_of((GrB_Matrix)(A)), digest_of((GrB_Matrix)(B)))

int64_t mpi_counter(DxB_MPI_Counter which);
/* An R-MAT graph with whole weights. */
DxB_RandomOptions rmat(int scale, bool undirected);

#endif
