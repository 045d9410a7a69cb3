/* Which calls become fused steps, and what those steps are. See matrix/fused.h. */
#ifndef DIO_PLAN_FUSION_H
#define DIO_PLAN_FUSION_H

#include "plan/plan.h"

/* The most items of a step. Tests lower it, and 0 fuses nothing. */
extern int64_t dio_most_fused_items;

/* A step with what it makes. */
typedef struct {
    dio_fused_step step;
    int64_t entries; /* a bound on those of its result or, in place, on those that it adds */
    bool iso;
    uint64_t value; /* of an iso result, in its type */
} dio_fused_plan;

/* It points into itself and at the call's objects, so it is neither copied nor kept. */
typedef struct {
    /* A product comes first. Unless that is the output as it stands, `last` writes it there. */
    dio_fused_plan product, last;
    bool has_product, has_last;
    dio_matrix product_shape; /* stands for the product as an operand */
    dio_matrix transpose;     /* a share of the right factor's, or zeroed */
} dio_fusion;

/* For a call that has passed dio_may_fuse, with the device lock held. Whatever this returns, the
 * caller releases fusion->transpose. */
bool dio_plan_fusion(dio_fusion *fusion, const dio_backend *gpu, const dio_call *call,
                     const dio_operation *operation, dio_value x, dio_value y);

#endif
