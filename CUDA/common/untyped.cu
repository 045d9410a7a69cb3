// The kernels that are the same for every type. They have neither a general nor a special form.
#include "common/matrix.cuh"

#include "common/lists.cu"
#include "common/rank_offsets.cu"
#include "common/rows.cu"
#include "primitives/primitives.cu"
#include "toolbox/draw.cu"
#include "tuples/tuples_permute.cu"
#include "tuples/tuples_runs.cu"
#include "tuples/tuples_unpack.cu"
#include "vector_products/push_workspace.cu"
#include "vector_products/rank_columns.cu"
#include "vector_products/shorten_columns.cu"
