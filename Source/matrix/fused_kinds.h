/* What the host and the device both say of a fused step. See matrix/fused.h. */
#ifndef DIO_MATRIX_FUSED_KINDS_H
#define DIO_MATRIX_FUSED_KINDS_H

typedef enum {
    /* C<mask> accumulator= T, where T is: */
    DIO_FUSED_COPY,      /* A */
    DIO_FUSED_SELECT,    /* the entries of A for which f(A, B) is true */
    DIO_FUSED_INTERSECT, /* f(A, B) where both have an entry */
    DIO_FUSED_UNITE,     /* the same, and each lone entry as it is */
    DIO_FUSED_FILL,      /* the same, but a lone entry meets a fill */

    DIO_FUSED_LIST,  /* the entries of A, a bitmap of one row, as a sparse row */
    DIO_FUSED_PUSH,  /* A * B under the mask, for a sparse A and a sparse B of any size */
    DIO_FUSED_REDUCE /* the sum of a sparse A */
} dio_fused_kind;

enum { DIO_FUSED_A, DIO_FUSED_B, DIO_FUSED_MASK, DIO_FUSED_C, DIO_FUSED_OPERANDS };

/* The most rows of an operand, items that a step visits, and places that it scans. */
enum { DIO_FUSED_ROWS = 8, DIO_FUSED_ITEMS = 1 << 18, DIO_FUSED_PLACES = 1 << 26 };

#endif
