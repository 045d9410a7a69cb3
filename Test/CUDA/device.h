/* Fixtures for the tests of the GPU back end. */
#ifndef TEST_CUDA_DEVICE_H
#define TEST_CUDA_DEVICE_H

#include "runtime/runtime.h"
#include "stand_in/stand_in.h"
#include "support/support.h"

/* Each starts the library and sends every call to the device. The first takes the GPU or, where
 * there is none, the stand-in with NVRTC checking each variant. It is for the tests of one
 * kernel, so it fuses nothing. */
void start_on_any_device(void);
void start_on_stand_in(void);

/* The device object, opened if need be. */
dio_gpu *the_gpu(void);

#define DEVICE_SUITE(name) TestSuite(name, .init = start_on_any_device, .fini = stop_library)
#define STAND_IN_SUITE(name) TestSuite(name, .init = start_on_stand_in, .fini = stop_library)

/* A seeded stream of numbers below `bound`. */
uint64_t random_below(uint64_t bound);

/* Skewed, a few of them take most entries. */
typedef enum { EVEN, SKEWED_ROWS, SKEWED } skew;

typedef struct {
    GrB_Index row_count, column_count;
    int64_t draws; /* some fall on the same place */
    skew skew;
    GrB_Index spreading; /* if not 0, multiplies every index and both dimensions */
} matrix_recipe;

/* Values are the integers from 1 to 7, so that every sum is exact. Built on the CPU. */
GrB_Matrix random_matrix(GrB_Type type, matrix_recipe recipe);

/* Same entries, with the same bits, of a built-in type. */
void assert_same(GrB_Matrix got, GrB_Matrix want);

/* An operation that writes C, from whatever `inputs` points at. */
typedef void operation(GrB_Matrix C, const void *inputs);

/* Runs it on both sides into a new matrix, and compares. The device must have done the work. */
void assert_sides_agree(GrB_Type type, GrB_Index row_count, GrB_Index column_count, operation *run,
                        const void *inputs);

#endif
