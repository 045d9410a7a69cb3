/* What a graph database asks of GraphBLAS: small changes to a large matrix, between small queries.
 */
#ifndef DEMO_BENCH_DATABASE_H
#define DEMO_BENCH_DATABASE_H

#include "bench/edges.h"

#include <GraphBLAS.h>

/* Changes A, which was built from the edges. *found is the number of vertices that the queries
 * gave.
 */
GrB_Info serve_requests(int64_t *found, GrB_Matrix A, const edge_list *edges);

#endif
