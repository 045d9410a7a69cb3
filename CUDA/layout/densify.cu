// Writes the entries of a compressed A into an empty bitmap.
extern "C" __global__ void densify(Target T, Source A)
{
    const int64_t slot = dio_thread();
    if (slot >= A.entry_count)
        return;
    const dio_place at = A.place_at(slot);
    const int64_t place = at.i * T.column_count + at.j;
    T.present[place] = 1;
    T.set_value(place, dio_same_bits<Target::Value>(A.value(slot)));
}
