/* From TRIL, TRIU and their kin to the bands that they keep. */
#include "algebra/band.h"

#include "core/arithmetic.h"

bool dio_band_of(dio_band *band, dio_function keep, const void *y)
{
    const int64_t far = 2 * DIO_MAX_DIMENSION;
    const dio_opcode opcode = keep.op->opcode;
    if (keep.swapped || opcode < DIO_TRIL || opcode > DIO_ROWGT)
        return false;
    const int64_t k = dio_max(-far, dio_min(*(const int64_t *)y, far));
    dio_band b;
    if (opcode == DIO_TRIL || opcode == DIO_TRIU)
        b = (dio_band){opcode == DIO_TRIL ? -far : k, opcode == DIO_TRIL ? k : far, 1, 1, false};
    else if (opcode == DIO_DIAG || opcode == DIO_OFFDIAG)
        b = (dio_band){k, k, 1, 1, opcode == DIO_OFFDIAG};
    else if (opcode == DIO_COLLE || opcode == DIO_COLGT)
        b = (dio_band){-far, k, 0, 1, opcode == DIO_COLGT};
    else
        b = (dio_band){-k, far, 1, 0, opcode == DIO_ROWGT};
    *band =
        keep.transposed ? (dio_band){-b.high, -b.low, b.column_weight, b.row_weight, b.outside} : b;
    return true;
}
