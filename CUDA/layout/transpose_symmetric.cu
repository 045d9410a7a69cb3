// Transposes a matrix whose pattern is symmetric: each entry fetches the value of its mirror image.
//
// Takes every `stride`-th entry, and sets *fails if an image is missing or over `reach` slots away.
extern "C" __global__ void mirror(Source T, Source A, int64_t stride, int64_t reach, int64_t *fails)
{
    const int64_t slot = dio_thread() * stride;
    if (slot >= A.entry_count)
        return;
    const dio_place at = A.place_at(slot);
    const int64_t image = A.find(at.j, at.i);
    if (image < 0 || image - slot > reach || slot - image > reach)
        *fails = 1;
    else
        T.set_value(slot, A.value(image));
}
