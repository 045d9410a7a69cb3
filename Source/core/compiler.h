/* Asking the compiler for several copies of one loop. */
#ifndef DIO_CORE_COMPILER_H
#define DIO_CORE_COMPILER_H

/* For a body whose callers pass constants, such as an index width, to get a loop for each. */
#ifdef __OPTIMIZE__
#define DIO_INLINE static inline __attribute__((always_inline))
#else
/* Nothing would prune the copies, and compiling them would take minutes. */
#define DIO_INLINE static inline
#endif

#endif
