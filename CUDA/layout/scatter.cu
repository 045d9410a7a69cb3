// Puts the entries of a compressed A at other places.
extern "C" __global__ void rename_columns(Target T, Source A, dio_list columns)
{
    dio_for_each(
        A.entry_count, [&](int64_t slot) { return columns[A.index(slot)]; },
        [&](int64_t slot, int64_t column) { T.set_index(slot, column); });
}

extern "C" __global__ void rename_rows(Target T, Source A, dio_list rows)
{
    const int64_t k = dio_thread();
    if (k < A.stored_rows)
        T.row_names[k] = rows[A.row_name(k)];
}
