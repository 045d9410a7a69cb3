/* The device code that the build puts into the library: as text, and as nvcc compiled it. */
#ifndef DIO_RUNTIME_KERNEL_FILES_H
#define DIO_RUNTIME_KERNEL_FILES_H

typedef struct {
    const char *name, *text;
} dio_kernel_file;

/* Ends with a null name. */
extern const dio_kernel_file dio_kernel_files[];

/* A general form of a file, or common/untyped.cu, whose form is 0 and which comes first. */
typedef struct {
    const char *name;
    int form;
    const char *fatbin; /* null if the build left it out */
} dio_prebuilt_file;

extern const dio_prebuilt_file dio_prebuilt_files[];
extern const int dio_prebuilt_file_count;

/* For which the fatbins hold machine code, such as 90. Ends with 0. */
extern const int dio_prebuilt_architectures[];

/* Defines `symbol` as the bytes of a file, and a zero. */
#define DIO_EMBED(symbol, path)                                                   \
    __asm__(".pushsection .rodata\n.balign 16\n" #symbol ":\n.incbin " #path "\n" \
            ".byte 0\n.popsection");                                              \
    extern const char symbol[] __attribute__((visibility("hidden")))

#endif
