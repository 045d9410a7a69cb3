// T(r, c) = A(rows[r], columns[c]) for a dense T, by a look-up for each of its places. If PAIRED,
// T has one row, and T(0, c) = A(rows[c], columns[c]).
struct Found {
    Source::Value value;
    bool present;
};

extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    look_up(Target T, Source A, dio_list rows, dio_list columns, dio_mailbox mailbox)
{
    int64_t count = 0;
    dio_for_each(
        T.slot_count(),
        [&](int64_t place) {
            const dio_place at = T.place_at(place);
            const int64_t slot = A.find(rows[PAIRED ? at.j : at.i], columns[at.j]);
            return slot < 0 ? Found{} : Found{A.value(slot), true};
        },
        [&](int64_t place, const Found &found) {
            T.set_value(place, dio_same_bits<Target::Value>(found.value));
            if (Target::is_bitmap())
                T.present[place] = found.present;
            count += found.present;
        });
    if (Target::is_bitmap())
        dio_post_sum(mailbox, count);
}
