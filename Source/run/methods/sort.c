/* Sorting the values in each row or column. */
#include "run/methods/methods.h"

GrB_Info dio_run_sort(dio_execution *run)
{
    const dio_call *call = run->call;
    dio_object *const outputs[] = {call->C, call->details};
    dio_matrix *const results[] = {run->A, &run->T};
    DIO_CHECK(dio_step_sort(run->backend, results[0], results[1], (dio_function){.op = call->op}));
    return dio_objects_take(run->backend, outputs, results, call->transpose_A);
}
