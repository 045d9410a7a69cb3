/* The files of device code, which the build embeds as text. Each is known by its name without its
 * folder. */
#ifndef DIO_RUNTIME_KERNEL_FILES_H
#define DIO_RUNTIME_KERNEL_FILES_H

typedef struct {
    const char *name, *text;
} dio_kernel_file;

/* Ends with a null name. */
extern const dio_kernel_file dio_kernel_files[];

/* What nvcc has made of untyped.cu, for each architecture of the build. */
extern const char dio_untyped_code[];

#endif
