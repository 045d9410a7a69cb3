/* Matrices that are spread over the ranks of an MPI job. Link with -ldioid_mpi, which holds all of
 * libdioid too. Doc/mpi.md is the manual.
 *
 * Each rank has a block of a spread matrix's rows. Vectors and scalars are whole on every rank. A
 * call that computes with a spread matrix is collective: all ranks make it, in the same order and
 * with the same arguments, and all get the same outcome. */
#ifndef DIOID_MPI_H
#define DIOID_MPI_H

#include "dioid.h"

#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Makes the ranks of `communicator` one job, and shares out each machine's cores and GPUs. Call it
 * on all of them, after MPI_Init_thread and before GrB_init. It returns GrB_INVALID_VALUE, with no
 * message, if the program was linked with libdioid or SuiteSparse before libdioid_mpi. */
GrB_Info DxB_MPI_init(MPI_Comm communicator);
/* Leaves the job, and waits for the other ranks to. A collective call that one of them makes
 * meanwhile fails. MPI_Finalize does this too. */
GrB_Info DxB_MPI_finalize(void);

/* ---- Making a spread matrix. Each of these is collective. ---- */

/* GrB_Matrix_build, for the tuples of all ranks in the order of the ranks. Each gives any of them,
 * or none. `values` has `count` items of `type`. */
GrB_Info DxB_Matrix_build_spread(GrB_Matrix C, const GrB_Index *rows, const GrB_Index *columns,
                                 const void *values, GrB_Type type, GrB_Index count,
                                 GrB_BinaryOp dup);

/* DxB_Matrix_read and DxB_Graph_read, of a file that every rank can open, and parses a part of. It
 * is an edge list, DIMACS or coordinate Matrix Market, gzipped or not. Any other file, standard
 * input and the option `read` give GrB_NOT_IMPLEMENTED. Every rank gets all labels. */
GrB_Info DxB_Matrix_read_spread(GrB_Matrix *A, DxB_FileFacts *facts, const char *path,
                                const DxB_FileOptions *options);
GrB_Info DxB_Graph_read_spread(DxB_Graph *graph, const char *path, const DxB_FileOptions *options);

/* The matrix of DxB_Matrix_random, on any number of ranks. */
GrB_Info DxB_Matrix_random_spread(GrB_Matrix *A, GrB_Type type, const DxB_RandomOptions *options);

/* ---- What one rank has. Neither is collective. ---- */

/* A new, ordinary matrix of A's size with this rank's rows alone: those from *first_row up to
 * *end_row. It shares their memory. Either bound may be null. GrB_NO_VALUE if A is not spread. */
GrB_Info DxB_Matrix_block(GrB_Matrix *block, GrB_Index *first_row, GrB_Index *end_row,
                          GrB_Matrix A);

typedef enum {
    DxB_MPI_BYTES_SENT = 0, /* to other ranks, by MPI or NCCL */
    DxB_MPI_NCCL_BYTES = 1, /* handed to NCCL, with what this rank copies to itself that way */
    DxB_MPI_AGREEMENTS = 2  /* times that the ranks have waited for each other */
} DxB_MPI_Counter;

GrB_Info DxB_MPI_Counter_get(int64_t *value, DxB_MPI_Counter counter);

#ifdef __cplusplus
}
#endif

#endif
