/* The operands of sweep.cu, sample.cu and merge.cu. */
#ifndef DIO_COMBINE_ARGUMENTS_H
#define DIO_COMBINE_ARGUMENTS_H

#include "common/arguments.h"

/* What becomes of an entry that only one operand has. */
typedef enum { LONE_DROPPED, LONE_CAST, LONE_FILLED } lone_rule;

typedef struct {
    DIO_MATRIX(Left) A;
    DIO_MATRIX(Right) B;
    DIO_MATRIX(LeftFill) left_fill;
    DIO_MATRIX(RightFill) right_fill;
} combine_operands;

/* For a merge: where each entry of B lies or would lie in A, and whether it is lone. */
typedef struct {
    void *slots_in_A; /* of 64 bits if WIDE_SLOTS, and otherwise of 32 */
    DIO_AS(dio_gpu_marks, dio_marks) lone;
} merge_landings;

#endif
