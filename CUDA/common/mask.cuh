// The mask that dio_variant_mask describes.
#ifndef DIO_MASK_CUH
#define DIO_MASK_CUH

struct Mask : MaskMatrix {
    static __device__ bool admits_all()
    {
        return is_full() && is_iso() && !COMPLEMENTED;
    }

    // For a dense mask.
    __device__ bool admits_slot(int64_t slot) const
    {
        return (has(slot) && is_true(slot)) != COMPLEMENTED;
    }

    __device__ bool admits(int64_t i, int64_t j) const
    {
        if (admits_all())
            return true;
        const int64_t slot = find(i, j);
        return (slot >= 0 && is_true(slot)) != COMPLEMENTED;
    }

    __device__ bool is_true(int64_t slot) const
    {
        return is_iso() || dio_cast<bool>(value(slot));
    }
};

#endif
