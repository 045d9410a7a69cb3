/* Tasks that may be called off part way. */
#ifndef DIO_CPU_PRODUCTS_RACE_H
#define DIO_CPU_PRODUCTS_RACE_H

#include "cpu/support/tasks.h"
#include "matrix/backend.h"

/* As dio_run_tasks, but the referee, which may be null, is asked before each share. If it calls
 * off, the shares under way are finished, no other is begun, and the result is DIO_OVERTAKEN. */
GrB_Info dio_race_tasks(const dio_referee *referee, dio_tasks tasks, dio_task_body *body,
                        void *job);

#endif
