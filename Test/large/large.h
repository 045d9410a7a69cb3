/* The tests here need a real GPU to be as large as they should be. Anywhere else they run small, on
 * the CPU or the stand-in, which keeps the tests themselves honest. */
#ifndef TEST_LARGE_H
#define TEST_LARGE_H

#include "support/support.h"

/* The memory of the GPU that use_gpu_or_skip found; 0 for the stand-in. */
int gpu_gibibytes(void);

/* A symmetric GrB_FP32 power-law graph, on the host: of 2^18 vertices, or 2^9 for the stand-in. */
GrB_Matrix power_law_graph(void);

/* As a matrix of one column; v is freed. */
GrB_Matrix as_column(GrB_Vector v);
GrB_Matrix pagerank_of(GrB_Matrix A);

/* Equal patterns, and GrB_FP32 values that differ by at most that share; both are freed. */
void check_close(GrB_Matrix got, GrB_Matrix want, double tolerance);

#endif
