// Combine(A, B) at each entry of a compressed A, for a full B.
#include "entrywise/combine.cuh"

extern "C" __global__ void __launch_bounds__(DIO_THREADS) sample(Target T, Operands operands)
{
    const dio_tile_segments rows = operands.A.rows_of_tile(true);
    dio_for_each(
        T.entry_count,
        [&](dio_item slot) DIO_INLINED {
            const dio_place at = operands.A.place_at(slot, rows);
            return operands.combine<Combine>(
                operands.pair_at(slot, Right::is_iso() ? 0 : at.i * operands.B.column_count + at.j),
                [&] { return at; });
        },
        [&](int64_t slot, const Target::Value &value) { T.set_value(slot, value); });
}
