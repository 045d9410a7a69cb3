/* The operands of a matrix product. */
#ifndef DIO_FACTORS_ARGUMENTS_H
#define DIO_FACTORS_ARGUMENTS_H

#include "common/arguments.h"

typedef struct {
    DIO_MATRIX(Left) A;
    DIO_MATRIX(Right) B;
    DIO_MATRIX(Mask) mask;
} dio_gpu_factors;

#endif
