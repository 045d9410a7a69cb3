/* The typed loops, by name, for the tables of built-in objects that point to them. */
#ifndef DIO_ALGEBRA_LOOPS_H
#define DIO_ALGEBRA_LOOPS_H

#include "algebra/operator.h"
#include "algebra/tables.h"

#define DIO_DECLARE_LOOP(handle, NAME, T, ...) \
    void dio_loop_##NAME##_##T(const dio_operator *op, const dio_batch *batch);
DIO_EACH_OPERATOR(DIO_DECLARE_LOOP)

#endif
