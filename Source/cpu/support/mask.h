/* Looking places up in a mask. */
#ifndef DIO_CPU_SUPPORT_MASK_H
#define DIO_CPU_SUPPORT_MASK_H

#include "cpu/support/flags.h"
#include "matrix/backend.h"

typedef struct {
    dio_view matrix;
    bool exists; /* if not, everything is admitted and the rest is unset */
    bool complemented;
    uint64_t value_bits; /* of each 8 bytes of a value, all but the signs of floating-point zeros */
} dio_mask_view;

static inline GrB_Info dio_mask_read(dio_mask_view *view, dio_mask mask)
{
    view->exists = mask.matrix != NULL;
    view->complemented = mask.matrix && mask.complemented;
    if (!mask.matrix)
        return GrB_SUCCESS;
    const dio_type_code code = mask.matrix->type->code;
    view->value_bits = code == DIO_FP32 || code == DIO_FC32   ? 0x7fffffff7fffffff
                       : code == DIO_FP64 || code == DIO_FC64 ? INT64_MAX
                                                              : UINT64_MAX;
    return dio_view_read(&view->matrix, mask.matrix, DIO_HOST);
}

/* Whether the value at a position of the mask's matrix is true. */
DIO_INLINE bool dio_mask_is_true(const dio_mask_view *mask, int64_t position)
{
    const void *values = mask->matrix.values;
    if (mask->matrix.iso)
        return true;
    switch (mask->matrix.value_size) {
    case 1:
        return ((const uint8_t *)values)[position];
    case 2:
        return ((const uint16_t *)values)[position];
    case 4:
        return ((const uint32_t *)values)[position] & mask->value_bits;
    case 8:
        return ((const uint64_t *)values)[position] & mask->value_bits;
    default:
        return (((const uint64_t *)values)[2 * position] |
                ((const uint64_t *)values)[2 * position + 1]) &
               mask->value_bits;
    }
}

/* For a dense mask, by place. */
DIO_INLINE bool dio_mask_admits_place(const dio_mask_view *mask, int64_t place)
{
    const bool present = !mask->matrix.present || mask->matrix.present[place];
    return (present & dio_mask_is_true(mask, place)) != mask->complemented;
}

/* Which of a batch of positions in the mask's matrix it admits, given which have entries. */
static inline dio_flags dio_mask_flags(const dio_mask_view *mask, dio_places positions,
                                       dio_flags present, int64_t count)
{
    if (!mask->matrix.iso) {
        uint8_t truths[DIO_BATCH];
        dio_transfer(truths, &dio_types[DIO_BOOL], dio_run_from(0), dio_source_of(&mask->matrix),
                     positions, count);
        present = dio_flags_and(present, dio_flags_of(truths, dio_run_from(0), count));
    }
    return mask->complemented ? dio_flags_and_not(dio_first_flags(count), present) : present;
}

#endif
