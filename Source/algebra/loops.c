/* A loop over a batch for each built-in operator. */
#include "algebra/loops.h"
#include "algebra/vocabulary.h"
#include "core/compiler.h"

/* z may be x or y, but no step reads what another writes. */
#ifdef __clang__
#define INDEPENDENT_STEPS
#else
#define INDEPENDENT_STEPS _Pragma("GCC ivdep")
#endif

#define READ(operand, array) (reads & DIO_READS_##operand ? (array)[k] : 0)

#define DEFINE_LOOP(handle, NAME, T, text, formula, kind, Z_NAME, X_NAME, Y_NAME, what)       \
    DIO_VECTORISED void dio_loop_##NAME##_##T(const dio_operator *op, const dio_batch *batch) \
    {                                                                                         \
        typedef dio_c_##Z_NAME Z;                                                             \
        typedef dio_c_##X_NAME X;                                                             \
        typedef dio_c_##Y_NAME Y;                                                             \
        enum { reads = (what) };                                                              \
        const dio_batch b = *batch;                                                           \
        INDEPENDENT_STEPS                                                                     \
        for (int64_t k = 0; k < b.count; k++) {                                               \
            const X x = READ(X, (const X *)b.x);                                              \
            const Y y = READ(Y, (const Y *)b.y);                                              \
            const int64_t ix = READ(X_POSITION, b.ix), jx = READ(X_POSITION, b.jx);           \
            const int64_t iy = READ(Y_POSITION, b.iy), jy = READ(Y_POSITION, b.jy);           \
            (void)op, (void)x, (void)y, (void)ix, (void)jx, (void)iy, (void)jy;               \
            ((Z *)b.z)[k] = (Z)(formula);                                                     \
        }                                                                                     \
    }

DIO_EACH_OPERATOR(DEFINE_LOOP)
