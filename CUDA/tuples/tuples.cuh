// The device's view of tuples.h.
#ifndef DIO_TUPLES_CUH
#define DIO_TUPLES_CUH

#include "tuples/tuples_arguments.h"

struct dio_tuples : dio_gpu_tuples_view {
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
    __device__ Value value(int64_t k) const
    {
        return dio_load<Value>(values + k * DIO_PADDED_SIZE(dio_size<Value>()), 0);
    }

    template <typename Value>
    __device__ void set_value(int64_t k, const Value &value) const
    {
        dio_store(values + k * DIO_PADDED_SIZE(dio_size<Value>()), 0, value);
    }
};

#endif
