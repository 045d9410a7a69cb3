/* The operands of select.cu. */
#ifndef DIO_SELECT_ARGUMENTS_H
#define DIO_SELECT_ARGUMENTS_H

#include "common/arguments.h"

typedef struct {
    DIO_MATRIX(Source) A;
    DIO_MATRIX(Other) B;
    DIO_MATRIX(Mask) mask;
    /* A search for B's entry is not made twice: where its value is needed, the first pass notes its
     * slot here, in 64 bits if WIDE_SLOTS and otherwise in 32. */
    void *slots_in_B;
} select_operands;

#endif
