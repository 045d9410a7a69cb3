/* Functions that reach into SuiteSparse's own workings, and that its clients call all the same. */
#include "api/entry.h"

/* Undeclared, even there. With false, a test harness such as LAGraph's may call GrB_init again. */
void GB_Global_GrB_init_called_set(bool called)
{
    dio_options.initialized = called;
}

/* Rows of a hypersparse matrix are found by binary search, so there is never a hash to hand out or
 * to take back. SuiteSparse's interface allows for that: the client keeps what it has. */
static GrB_Info check_hyper_hash(GrB_Matrix A, const GrB_Matrix *Y, GrB_Descriptor desc)
{
    DIO_CHECK(dio_require(A, DIO_OBJECT, "the matrix"));
    DIO_CHECK(dio_require_pointer((const void *)Y, "the handle of the hash"));
    return dio_allow(desc, DIO_DESCRIPTOR, "the descriptor");
}

GrB_Info GxB_unpack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor desc)
{
    const GrB_Info info = check_hyper_hash(A, Y, desc);
    if (info == GrB_SUCCESS)
        *Y = NULL;
    return dio_report(A, __func__, info);
}

GrB_Info GxB_pack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor desc)
{
    return dio_report(A, __func__, check_hyper_hash(A, Y, desc));
}
