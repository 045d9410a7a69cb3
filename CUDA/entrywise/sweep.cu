// Function(A, B) slot by slot, for two dense operands or for any A and a constant B.
#include "entrywise/combine.cuh"

// A bitmap T has presence bytes of its own to fill if COUNTS, and shares A's otherwise.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    sweep(Target T, Operands operands, dio_mailbox mailbox)
{
    int64_t count = 0;
    dio_for_each(
        operands.A.slot_count(),
        [&](int64_t slot) {
            return operands.pair_at(operands.A.has(slot) ? slot : -1,
                                    operands.B.has(slot) ? slot : -1);
        },
        [&](int64_t slot, const Pair &pair) {
            const bool present =
                LONE == LONE_DROPPED ? pair.has_x && pair.has_y : pair.has_x || pair.has_y;
            const auto place = [&] { return operands.A.place_at(slot); };
            if (!Target::is_iso())
                T.set_value(slot,
                            present ? operands.combine<Function>(pair, place) : Target::Value{});
            if (COUNTS) {
                T.present[slot] = present;
                count += present;
            }
        });
    if (COUNTS)
        dio_post_sum(mailbox, count);
}
