/* Whether a call that could be fused belongs on the GPU. */
#ifndef DIO_PLAN_FUSION_ROUTE_H
#define DIO_PLAN_FUSION_ROUTE_H

#include "plan/plan.h"

/* A quick test that needs no lock. A call that has all its operands on the host fails it, unless
 * the GPU is demanded. */
bool dio_may_fuse(const dio_backend *gpu, const dio_call *call, const dio_operation *operation);

/* For a call on the host: what it would take on the GPU, once its loop is there and is fused. It is
 * DIO_UNSUITED if that is not to be expected. */
double dio_seconds_if_fused(const dio_call *call, const dio_operation *operation, double work);

/* ---- With the device lock held ---- */

/* It starts zeroed. */
typedef struct {
    double on_device_alone, to_upload; /* bytes */
    bool is_foreign;                   /* somebody else may write or free an array at any time */
} dio_whereabouts;

void dio_locate_operands(dio_whereabouts *where, const dio_fused_step *step);
bool dio_is_within_reach(const dio_whereabouts *where);

/* False once the loop has lost as much time on the GPU as leaving would take. */
bool dio_fusion_pays(const dio_fused_step *step, const dio_whereabouts *where);

/* The host is about to wait for fused steps, which counts against them. */
void dio_note_fused_wait(void);
/* Whether a product whose operands were within reach could be fused. */
void dio_note_product(bool fused);

#endif
