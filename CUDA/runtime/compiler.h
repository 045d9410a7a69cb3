/* NVRTC, opened on demand. It needs no GPU. */
#ifndef DIO_RUNTIME_COMPILER_H
#define DIO_RUNTIME_COMPILER_H

#include "runtime/driver.h"

/* As the driver table's `open_compiler` and `compile`. */
GrB_Info dio_nvrtc_open(char *name, int architecture);
GrB_Info dio_nvrtc_compile(dio_image *image, const char *source, const _Atomic bool *called_off);

#endif
