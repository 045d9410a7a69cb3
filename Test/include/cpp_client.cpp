// The public headers serve a strict C++11 program, complex values and inlined iterators included.
#include "dioid.h"

#include <complex>

int main()
{
    GrB_Vector v = nullptr;
    GxB_Iterator iterator = nullptr;
    std::complex<double> value;

    bool right = GrB_init(GrB_NONBLOCKING) == GrB_SUCCESS &&
                 GrB_Vector_new(&v, GxB_FC64, 10) == GrB_SUCCESS &&
                 GxB_Vector_setElement_FC64(v, GxB_CMPLX(1, -2), 7) == GrB_SUCCESS &&
                 GxB_Iterator_new(&iterator) == GrB_SUCCESS &&
                 GxB_Vector_Iterator_attach(iterator, v, nullptr) == GrB_SUCCESS &&
                 GxB_Vector_Iterator_seek(iterator, 0) == GrB_SUCCESS;
    if (right) {
        GxB_Iterator_get_UDT(iterator, &value);
        right = GxB_Vector_Iterator_getIndex(iterator) == 7 && value == std::complex<double>(1, -2);
    }

    GxB_Iterator_free(&iterator);
    GrB_Vector_free(&v);
    GrB_finalize();
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
