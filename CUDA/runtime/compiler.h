/* NVRTC, opened on demand. It needs no GPU. */
#ifndef DIO_RUNTIME_COMPILER_H
#define DIO_RUNTIME_COMPILER_H

#include "runtime/driver.h"

/* Aims at the chip's architecture and fills in its `compiler`. GrB_NOT_IMPLEMENTED if NVRTC is
 * missing or does not know that chip. */
GrB_Info dio_nvrtc_open(dio_chip_facts *chip);

/* As the driver table's `compile`. */
GrB_Info dio_nvrtc_compile(dio_image *image, const char *source);

#endif
