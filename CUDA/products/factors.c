/* The variant and the arguments of a matrix product. */
#include "products/factors.h"

GrB_Info dio_gpu_factors_load(dio_gpu *gpu, dio_gpu_factors *factors, dio_module **module,
                              dio_variant *variant, const dio_matrix *T, const dio_matrix *A,
                              const dio_matrix *B, const dio_product *product, bool asks_rows)
{
    const dio_type *boolean = &dio_types[DIO_BOOL];
    const dio_matrix mask = dio_gpu_mask_matrix(product->mask);
    /* Kernels are handed T's offsets apart, so its format does not matter. */
    dio_matrix target = *T;
    target.format = DIO_SPARSE;
    target.row_count = 0;

    /* Whatever the semiring, an iso result is a pattern. */
    const dio_monoid *add = T->iso ? dio_monoid_of(dio_built_in(DIO_ANY, boolean)) : product->add;
    const dio_function multiply =
        T->iso ? (dio_function){.op = dio_built_in(DIO_PAIR, boolean)} : product->multiply;
    const dio_matrix X = dio_function_x(multiply) ? *A : dio_matrix_pattern(A);
    const dio_matrix Y = dio_function_y(multiply) ? *B : dio_matrix_pattern(B);
    target.type = add->op->z_type;

    dio_variant_matrix(variant, "Target", &target);
    dio_variant_matrix(variant, "Left", &X);
    dio_variant_matrix(variant, "Right", &Y);
    dio_variant_mask(variant, product->mask);
    dio_variant_monoid(variant, "Add", add);
    dio_variant_function(variant, "Multiply", multiply);
    DIO_CHECK(dio_module_load(gpu, module, variant));
    DIO_CHECK(dio_gpu_input_with_rows(gpu, &factors->A, &X, asks_rows));
    DIO_CHECK(dio_gpu_input(&factors->B, &Y));
    return dio_gpu_input(&factors->mask, &mask);
}
