// Pairs of rows whose dot products are wanted, and how to multiply one by searching.
#ifndef DIO_DOTS_CUH
#define DIO_DOTS_CUH

#include "products/dots_arguments.h"
#include "products/factors.cuh"
#include "tuples/tuples.cuh"

__device__ inline bool hashes()
{
    return !Left::is_dense() && !Right::is_dense();
}

// Other owners are 1 + 2 i for a row of A, and 2 + 2 j for a row of B.
constexpr int64_t NO_OWNER = 0;

struct Dots : dots_results {
    __device__ void store(int64_t slot, const Sum &sum) const
    {
        found[slot] = sum.exists;
        if (!Target::is_iso() && sum.exists)
            dio_store(sums, slot, sum.value);
    }
};

struct Pair {
    dio_place at;
    dio_span left, right;

    __device__ Pair(const Factors &f, int64_t slot)
        : at(f.mask.place_at(slot)), left(f.A.row(at.i)), right(f.B.row(at.j))
    {
    }

    // One row is walked, and its indices are looked up in the other.
    __device__ bool walks_left() const
    {
        if (hashes())
            return length_of(left) <= length_of(right);
        return !Left::is_dense() || (Right::is_dense() && !(Left::is_full() && Left::is_iso()));
    }

    __device__ dio_span walked() const
    {
        return walks_left() ? left : right;
    }

    __device__ dio_span searched() const
    {
        return walks_left() ? right : left;
    }
};

// Sums every `step`-th term from the `first`, by searching.
__device__ inline Sum search_pair(const Factors &f, const Pair &pair, int first, int step)
{
    const bool from_left = pair.walks_left();
    const dio_span walked = pair.walked();

    dio_span rest = pair.searched();
    Sum sum = {};
    for (int64_t slot = walked.begin + first; slot < walked.end && !sum.is_final(); slot += step) {
        int64_t k, other;
        if (hashes()) {
            const void *searched = from_left ? f.B.indices : f.A.indices;
            k = Right::index_in(from_left ? f.A.indices : f.B.indices, slot);
            other = rest.begin = Right::seek_in(searched, rest.begin, rest.end, k);
            if (other == rest.end)
                break;
            other = Right::index_in(searched, other) == k ? other : -1;
        } else if (from_left) {
            k = Left::is_dense() ? slot - walked.begin : f.A.index(slot);
            other = f.A.has(slot) ? f.B.find(pair.at.j, k) : -1;
        } else {
            k = Right::is_dense() ? slot - walked.begin : f.B.index(slot);
            other = f.B.has(slot) ? f.A.find(pair.at.i, k) : -1;
        }
        if (other >= 0)
            sum.add({f.term(from_left ? slot : other, from_left ? other : slot, pair.at.i, k,
                            pair.at.j),
                     true});
    }
    return sum;
}

#endif
