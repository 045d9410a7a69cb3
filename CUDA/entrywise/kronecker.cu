// The Kronecker product of two matrices with no empty rows. A thread works out, from the number of
// its entry alone, which two entries that comes from.
extern "C" __global__ void kronecker(Target T, Left A, Right B)
{
    const int64_t slot = dio_thread();
    if (slot >= T.entry_count)
        return;
    // A row of A, of `width` entries, gives `width` times all entries of B, by B's rows.
    const int64_t ka = A.row_at(slot / B.entry_count), width = A.offset(ka + 1) - A.offset(ka);
    const int64_t in_block = slot - A.offset(ka) * B.entry_count;
    const int64_t kb = B.row_at(in_block / width), length = B.offset(kb + 1) - B.offset(kb);
    const int64_t in_row = in_block - width * B.offset(kb);

    const int64_t a = A.offset(ka) + in_row / length, b = B.offset(kb) + in_row % length;
    const dio_place at_a = {A.row_name(ka), A.index(a)}, at_b = {B.row_name(kb), B.index(b)};
    T.set_index(slot, at_a.j * B.column_count + at_b.j);
    if (!Target::is_iso())
        T.set_value(slot,
                    dio_cast<Target::Value>(dio_call<Combine>(A.value(a), B.value(b), at_a, at_b)));

    if (Target::has_one_row())
        return;
    if (in_row == 0) {
        T.offsets[ka * B.stored_rows + kb] = slot;
        if (Target::is_hypersparse())
            T.row_names[ka * B.stored_rows + kb] = at_a.i * B.row_count + at_b.i;
    }
    if (slot == 0)
        T.offsets[T.stored_rows] = T.entry_count;
}
