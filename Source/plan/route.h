/* The one place that decides whether a call runs on the CPU or the GPU, and when the GPU starts. */
#ifndef DIO_PLAN_ROUTE_H
#define DIO_PLAN_ROUTE_H

#include "plan/plan.h"

/* Notes that a matrix of so many entries is on its way. A large one starts the GPU. */
void dio_expect_entries(int64_t count);

/* If not, sets the plan's reason. */
bool dio_gpu_is_an_option(dio_plan *plan, const dio_call *call);

/* Sets the plan's back end, reason and forecast. Its ranking is still the CPU's. */
void dio_route(dio_plan *plan, const dio_record *record, const dio_choice *on_device);

/* Notes what a call that took so long has lost, or gained, by its side. */
void dio_note_regret(const dio_plan *plan, double seconds);

/* For a fused call, whose operands are on the GPU and which is not timed. It takes so many seconds
 * longer there, and leaving would download so many bytes. Notes that loss if the call stays. */
bool dio_stays_on_gpu(double loss, double bytes);

/* Frees the workspaces of both back ends, closes the GPU, and forgets all that was learnt. */
void dio_close_backends(void);

#endif
