// The device's view of tuples.h.
#ifndef DIO_TUPLES_CUH
#define DIO_TUPLES_CUH

#include "common/algebra.cuh"

struct dio_tuples {
    uint64_t *keys, *columns;
    char *values;
    int64_t count, shift;

    __device__ void put(int64_t k, uint64_t row, uint64_t column) const
    {
        keys[k] = columns ? row : row << shift | column;
        if (columns)
            columns[k] = column;
    }

    __device__ int64_t row(int64_t k) const
    {
        return keys[k] >> shift;
    }

    __device__ int64_t column(int64_t k) const
    {
        return columns ? columns[k] : keys[k] & ((1ul << shift) - 1);
    }

    template <typename Value>
    __device__ Value &value(int64_t k) const
    {
        return *reinterpret_cast<Value *>(values + k * ((sizeof(Value) + 3) / 4 * 4));
    }
};

#endif
