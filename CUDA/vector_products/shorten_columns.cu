// Makes the 16-bit copy of a matrix's indices that pull_short_columns describes.

// A warp takes a tile at a time. Posts how many tiles fit.
extern "C" __global__ void __launch_bounds__(DIO_THREADS)
    shorten_columns(uint16_t *distances, int32_t *bases, const int32_t *indices, int64_t count,
                    dio_mailbox mailbox)
{
    int64_t fitting = 0;
    for (int64_t tile = dio_warp(); tile * DIO_TILE < count;
         tile += dio_thread_count() / DIO_WARP) {
        const int64_t first = tile * DIO_TILE + dio_lane();
        int32_t columns[DIO_ITEMS], least = INT32_MAX;
#pragma unroll
        for (int k = 0; k < DIO_ITEMS; k++) {
            columns[k] = indices[dio_min(first + k * DIO_WARP, count - 1)];
            least = dio_min(least, columns[k]);
        }
        for (int distance = DIO_WARP / 2; distance > 0; distance /= 2)
            least = dio_min(least, dio_from_lane(least, dio_lane() ^ distance));
        bool fits = true;
#pragma unroll
        for (int k = 0; k < DIO_ITEMS; k++) {
            fits &= columns[k] - least <= UINT16_MAX;
            distances[first + k * DIO_WARP] = (uint16_t)(columns[k] - least);
        }
        fits = __all_sync(DIO_ALL_LANES, fits);
        if (dio_lane() == 0) {
            bases[tile] = fits ? least : -1;
            fitting += fits;
        }
    }
    dio_post_sum(mailbox, fitting);
}
