/* The benchmark: Dioid beside SuiteSparse:GraphBLAS, cuSPARSE and CUB on the same jobs. */
#ifndef DEMO_BENCH_H
#define DEMO_BENCH_H

/* Call between GrB_init and GrB_finalize. Returns an exit status: 1 if a job failed or answers
 * differed, 2 for bad arguments. */
int bench_main(int argc, char **argv);

#endif
