/* The table of the CPU back end. */
#include "cpu/kernels.h"
#include "cpu/products/products.h"

const dio_backend dio_cpu_backend = {
    .name = "cpu",
    .side = DIO_HOST,
    .convert = dio_cpu_convert,
    .count_rows = dio_cpu_count_rows,
    .inspect = dio_cpu_inspect,
    .transpose = dio_cpu_transpose,
    .gather = dio_cpu_gather,
    .scatter = dio_cpu_scatter,
    .select = dio_cpu_select,
    .build = dio_cpu_build,
    .sort = dio_cpu_sort,
    .apply = dio_cpu_apply,
    .intersect = dio_cpu_intersect,
    .unite = dio_cpu_unite,
    .update = dio_cpu_update,
    .kronecker = dio_cpu_kronecker,
    .reduce = dio_cpu_reduce,
    .push = dio_cpu_push,
    .pull = dio_cpu_pull,
    .masked_product = dio_cpu_masked_product,
    .product = dio_cpu_product,
    .dense_product = dio_cpu_dense_product,
    .look_up = dio_cpu_look_up,
    .best = dio_cpu_best,
    .sum = dio_cpu_sum,
    .draw = dio_cpu_draw,
    .close = dio_cpu_products_close,
};
