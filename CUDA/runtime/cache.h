/* Compiled variants on disk. A cache that is missing, damaged or read-only only costs time. Any
 * thread may use it. */
#ifndef DIO_RUNTIME_CACHE_H
#define DIO_RUNTIME_CACHE_H

#include "runtime/driver.h"

/* When the files take more than this, those that were used longest ago are removed. */
enum { DIO_CACHE_BYTES = 128 << 20 };

/* The key is a variant's whole source, which names its compiler in its first line. */
bool dio_cache_find(dio_image *image, const dio_text *key);
void dio_cache_store(const dio_image *image, const dio_text *key);

#endif
