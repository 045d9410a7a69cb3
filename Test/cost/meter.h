/* The library on an allocator that counts bytes, with the CPU's work beside them. */
#ifndef TEST_COST_METER_H
#define TEST_COST_METER_H

#include "support/support.h"

void start_metered_library(void);
#define METERED_SUITE(name) TestSuite(name, .init = start_metered_library, .fini = stop_library)

/* The CPU's work so far, plus one for every eight bytes that were ever allocated. */
int64_t cost_so_far(void);
int64_t bytes_held(void);
/* The most that were held since this was last called. */
int64_t peak_bytes(void);

/* Row i of this n-by-n int64 matrix holds 1 to DEGREE, at neighbour(i, 0, n) and so on. */
enum { DEGREE = 8, ROW_SUM = 36 };
GrB_Matrix regular_graph(GrB_Index n);
GrB_Index neighbour(GrB_Index i, int k, GrB_Index n);

#endif
