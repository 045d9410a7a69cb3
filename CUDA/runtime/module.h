/* Choosing between the general and the special kernels of a variant, and launching them. */
#ifndef DIO_RUNTIME_MODULE_H
#define DIO_RUNTIME_MODULE_H

#include "runtime/runtime.h"
#include "runtime/variant.h"

/* Gives the special kernels if they are ready, and otherwise the general ones. Arrays have the same
 * layout for both, and a module stays what it is while a call holds it. DIO_DECLINED, with the
 * reason, if neither can run now. */
GrB_Info dio_module_load(dio_gpu *gpu, dio_module **module, const dio_variant *variant);
/* The kernels that common/untyped.cu gathers. */
GrB_Info dio_module_load_untyped(dio_gpu *gpu, dio_module **module);
/* The kernel for fused steps, which has only the compact general form. */
GrB_Info dio_module_load_fused(dio_gpu *gpu, dio_module **module);

GrB_Info dio_modules_open(dio_gpu *gpu);
/* Loads the kernels that most programs need. Any thread, while calls may be running. */
GrB_Info dio_modules_preload(dio_gpu *gpu);
/* Forgets every variant, and stops the compilers. Only dio_modules_open may follow. */
void dio_modules_release(dio_gpu *gpu);

typedef struct {
    int64_t blocks; /* none is no error */
    int threads;
    size_t shared_bytes; /* dynamic */
    int argument_count;
    const void *const *arguments;
    const size_t *argument_sizes; /* the stand-in device checks them against the kernel's */
    bool
        in_order; /* blocks wait for those with lower numbers, so the stand-in starts those first */
} dio_launch;

GrB_Info dio_module_launch(dio_module *module, const char *kernel, const dio_launch *launch);

/* Launches `kernel`, a string literal, on up to 16 arguments that are each given by address. */
#define DIO_LAUNCH(module, kernel, blocks, threads, shared_bytes, ...)                             \
    dio_module_launch(module, kernel,                                                              \
                      &(dio_launch){blocks, threads, shared_bytes,                                 \
                                    (int)DIO_LENGTH(((const void *[]){__VA_ARGS__})),              \
                                    (const void *[]){__VA_ARGS__},                                 \
                                    DIO_SIZES(__VA_ARGS__, "", "", "", "", "", "", "", "", "", "", \
                                              "", "", "", "", "", ""),                             \
                                    false})
#define DIO_SIZES(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...)                 \
    ((const size_t[]){DIO_SIZE(a), DIO_SIZE(b), DIO_SIZE(c), DIO_SIZE(d), DIO_SIZE(e), \
                      DIO_SIZE(f), DIO_SIZE(g), DIO_SIZE(h), DIO_SIZE(i), DIO_SIZE(j), \
                      DIO_SIZE(k), DIO_SIZE(l), DIO_SIZE(m), DIO_SIZE(n), DIO_SIZE(o), \
                      DIO_SIZE(p)})
#define DIO_SIZE(address) sizeof(__typeof__(*(address)))

#endif
