/* Asking the compiler for several copies of one loop. */
#ifndef DIO_CORE_COMPILER_H
#define DIO_CORE_COMPILER_H

#include <stdint.h> /* for __GLIBC__, whose loader makes the choice below */

/* For a parameter that a table's signature imposes. */
#define DIO_UNUSED __attribute__((unused))

/* For a body whose callers pass constants, such as an index width, to get a loop for each. */
#ifdef __OPTIMIZE__
#define DIO_INLINE static inline __attribute__((always_inline))
#else
/* Nothing would prune the copies, and compiling them would take minutes. */
#define DIO_INLINE static inline
#endif

/* For a function with large arrays, which inlining would keep on the stack for all of its caller.
 */
#define DIO_OWN_FRAME __attribute__((noinline))

/* For a function that wider vectors speed up: it is compiled for AVX2 too, and the loader picks the
 * copy that the processor can run. Both give the same bits, since the source fixes the order of
 * every sum. Clang cannot call such a function from another file, and a sanitizer is not yet
 * running when the choice is made. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__AVX2__) && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define DIO_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define DIO_VECTORISED
#endif

#endif
