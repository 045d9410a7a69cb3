// Keeps some entries of A: those that pass Keep(value, y), that the mask admits, and that B has
// too. Any of the three may be left out. With Combine, a kept entry becomes Combine(A, B).
#include "common/marks.cuh"
#include "common/mask.cuh"
#include "entrywise/select_arguments.h"

struct Operands : select_operands {
    static __device__ bool looks_up()
    {
        return !Mask::admits_all() || !Other::is_full();
    }

    static __device__ bool searches()
    {
        return !Mask::is_dense() || !Other::is_dense();
    }

    static __device__ bool notes_slots()
    {
        return !Other::is_dense() && !Other::is_iso() && !Target::is_iso();
    }

    static __device__ bool locates_again()
    {
        return Combine::reads_positions() ||
               (Combine::exists() && Other::is_dense() && !Other::is_iso());
    }

    __device__ __forceinline__ bool keeps(dio_item slot, const dio_tile_segments &rows) const
    {
        if (!A.has(slot))
            return false;
        if (Keep::exists()) { // y is the one value of B
            const dio_place at = Keep::reads_positions() ? A.place_at(slot, rows) : dio_place{};
            if (!dio_cast<bool>(dio_call<Keep>(A.value(slot), B.value(0), at, at)))
                return false;
        }
        if (!looks_up())
            return true;
        if (Source::is_dense() && Mask::is_dense() && Other::is_full())
            return mask.admits_slot(slot);
        const dio_place at = A.place_at(slot, rows);
        const int64_t found = mask.admits(at.i, at.j) ? B.find(at.i, at.j) : -1;
        if (notes_slots() && found >= 0)
            dio_store_index(slots_in_B, slot, WIDE_SLOTS, found);
        return found >= 0;
    }

    __device__ __forceinline__ dio_entry<Target> entry_at(dio_item slot,
                                                          const dio_tile_segments &rows) const
    {
        using Value = Target::Value;
        const auto column = (Target::Index)A.column_at(slot);
        if (Target::is_iso())
            return {column};
        if (!Combine::exists())
            return {column, dio_cast<Value>(A.value(slot))};
        const dio_place at = locates_again() ? A.place_at(slot, rows) : dio_place{};
        const int64_t found = Other::is_iso() ? 0
                              : notes_slots() ? dio_load_index(slots_in_B, slot, WIDE_SLOTS)
                                              : at.i * B.column_count + at.j;
        return {column, dio_cast<Value>(dio_call<Combine>(A.value(slot), B.value(found), at, at))};
    }
};

#if DIO_GENERAL || TO_BITMAP

// The values stay where they are.
extern "C" __global__ void keep_places(uint8_t *present, Operands operands, dio_mailbox mailbox)
{
    const dio_tile_segments rows = operands.A.rows_of_tile(false);
    int64_t count = 0;
    dio_for_each(
        operands.A.slot_count(),
        [&](dio_item slot) DIO_INLINED { return operands.keeps(slot, rows); },
        [&](int64_t slot, bool kept) {
            present[slot] = kept;
            count += kept;
        });
    dio_post_sum(mailbox, count);
}

#endif
#if DIO_GENERAL || !TO_BITMAP

extern "C" __global__ void keep(Operands operands, dio_marks marks)
{
    const dio_tile_segments rows =
        operands.A.rows_of_tile(Keep::reads_positions() || Operands::looks_up());
    dio_mark(
        marks, [&](dio_item slot) DIO_INLINED { return operands.keeps(slot, rows); },
        !Operands::searches());
}

extern "C" __global__ void compact(Target T, Operands operands, dio_marks marks)
{
    const dio_tile_segments rows = operands.A.rows_of_tile(Operands::locates_again());
    dio_compact(
        marks, [&](dio_item slot) DIO_INLINED { return operands.entry_at(slot, rows); },
        [&](int64_t rank, const dio_entry<Target> &entry) { entry.store(T, rank); });
}

#endif
