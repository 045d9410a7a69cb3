/* State that the entry points share for the life of the library. */
#ifndef DIO_API_LIBRARY_H
#define DIO_API_LIBRARY_H

#include "api/field.h"

typedef struct GB_Context_opaque {
    dio_handle handle;
    dio_parallelism parallelism; /* the world's is in dio_options */
    dio_arenas arenas;           /* the world's are dio_global_arenas */
    int32_t gpu_id, gpu_count;   /* read back, but of no effect */
} dio_context;

/* GxB_CONTEXT_WORLD, which is also what GrB_GLOBAL points at. */
extern dio_context dio_world;
void dio_world_reset(void);

/* Gives the global fields that dio_options lacks their defaults, and frees what they held. */
void dio_globals_reset(int mode);
bool dio_prints_one_based(void);
/* 32 or 64, for GxB_ROWINDEX_INTEGER_HINT or one of its two fellows. */
int dio_global_integer_hint(int field);

/* These kinds of object have older forms of get and set too, in gxb/deprecated. */
extern const dio_fields dio_global_fields, dio_context_fields, dio_descriptor_fields,
    dio_matrix_fields, dio_vector_fields;
enum { DIO_POOL_SIZES = 64 }; /* the length of GxB_MEMORY_POOL */

#endif
