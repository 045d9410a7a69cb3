/* Compiled variants on disk. A cache that is missing, damaged or read-only only costs time. */
#ifndef DIO_RUNTIME_CACHE_H
#define DIO_RUNTIME_CACHE_H

#include "runtime/driver.h"

/* The key is a variant's whole source, which names its compiler in its first line. */
bool dio_cache_find(dio_image *image, const dio_text *key);
void dio_cache_store(const dio_image *image, const dio_text *key);

#endif
