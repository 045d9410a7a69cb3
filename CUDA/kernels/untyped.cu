// The kernels that are the same for every type. They are compiled with the library, which saves a
// first run about a second.
#include "matrix.cuh"

#include "lists.cu"
#include "primitives.cu"
#include "rank_columns.cu"
#include "rank_offsets.cu"
#include "rows.cu"
#include "tuples_permute.cu"
#include "tuples_runs.cu"
#include "tuples_unpack.cu"
