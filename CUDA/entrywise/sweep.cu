// Function(A, B) slot by slot, for two dense operands or for any A and a constant B.
#include "entrywise/combine.cuh"

struct Outcome {
    Target::Value value;
    bool present;
};

// A bitmap T has presence bytes of its own to fill if COUNTS, and shares A's otherwise.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    sweep(Target T, Operands operands, dio_mailbox mailbox)
{
    int64_t count = 0;
    dio_for_each(
        operands.A.slot_count(),
        [&](int64_t slot) {
            const bool in_A = operands.A.has(slot), in_B = operands.B.has(slot);
            Outcome outcome = {{}, LONE == LONE_DROPPED ? in_A && in_B : in_A || in_B};
            if (!Target::is_iso && outcome.present)
                outcome.value = operands.combine<Target::Value>(
                    in_A ? slot : -1, in_B ? slot : -1, [&] { return operands.A.place_at(slot); });
            return outcome;
        },
        [&](int64_t slot, const Outcome &outcome) {
            T.set_value(slot, outcome.value);
            if (COUNTS) {
                T.present[slot] = outcome.present;
                count += outcome.present;
            }
        });
    if (COUNTS)
        dio_post_sum(mailbox, count);
}
