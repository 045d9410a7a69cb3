/* CUB's scan and radix sort, compiled ahead of time. The functions return a cudaError_t, and with
 * null scratch only tell how much they need. */
#ifndef DIO_PRIMITIVES_CUB_H
#define DIO_PRIMITIVES_CUB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int64_t count;
    size_t key_size, payload_size;
    int first_bit, end_bit;
    void *keys[2], *payloads[2]; /* the input, and room for as much again */
    bool keeps_input;            /* which takes as much once more as scratch */
    int result;                  /* set to the side of the arrays that ends up sorted */
} dio_sort_job;

int dio_cub_scan(void *scratch, size_t *scratch_bytes, int64_t *numbers, int count, void *stream);
int dio_cub_sort(void *scratch, size_t *scratch_bytes, dio_sort_job *job, void *stream);

#ifdef __cplusplus
}
#endif

#endif
