/* What the stand-in's files offer each other. */
#ifndef STAND_IN_PARTS_H
#define STAND_IN_PARTS_H

#include "machine.h"
#include "runtime/driver.h"

enum { POISON = 0xa5 };

/* memory.c. A block is poisoned, and ends less than 16 bytes before a page that faults. */
void *guarded_allocate(size_t bytes);
void guarded_release(void *block);
/* Where the processor has protection keys, blocks fault too except between these two. */
void enter_device(void);
void leave_device(void);

/* compiler.c */
void host_compiler_describe(char *text, size_t capacity);
GrB_Info host_compile(dio_image *image, const char *source);
GrB_Info host_module_load(dio_gpu *gpu, void **module, const dio_image *image);
void host_module_unload(dio_gpu *gpu, void *module);
GrB_Info host_variable_set(void *module, const char *name, const void *bytes, size_t size);
GrB_Info host_kernel_find(dio_gpu *gpu, void **kernel, void *module, const char *name);

/* scheduler.c. A deadlock is GrB_PANIC; a bad access is described and ends the process. */
GrB_Info run_grid(const kernel_entry *kernel, const dio_launch *launch);

#endif
