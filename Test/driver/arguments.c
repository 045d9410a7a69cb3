/* Drawing the arguments that most calls share: output, mask, accumulator, descriptor, scalars. */
#include "driver/driver.h"

enum { MOST_DESCRIPTORS = 8 };

static GrB_Descriptor descriptors[MOST_DESCRIPTORS];
static int descriptor_count;

GrB_Descriptor descriptor_for(write_rule rule, bool transpose_first, bool transpose_second)
{
    const struct {
        bool wanted;
        GrB_Desc_Field field;
        GrB_Desc_Value setting;
        const char *name;
    } options[] = {{rule.replace, GrB_OUTP, GrB_REPLACE, "replace"},
                   {rule.complemented, GrB_MASK, GrB_COMP, "complemented"},
                   {rule.structural, GrB_MASK, GrB_STRUCTURE, "structural"},
                   {transpose_first, GrB_INP0, GrB_TRAN, "T0"},
                   {transpose_second, GrB_INP1, GrB_TRAN, "T1"}};
    GrB_Descriptor descriptor = NULL;
    for (int k = 0; k < COUNT_OF(options); k++) {
        if (!options[k].wanted)
            continue;
        if (!descriptor) {
            MUST(GrB_Descriptor_new(&descriptor));
            descriptors[descriptor_count++] = descriptor;
            say("\n  descriptor:");
        }
        MUST(GrB_Descriptor_set(descriptor, options[k].field, options[k].setting));
        say(" %s", options[k].name);
    }
    return descriptor;
}

void free_descriptors(void)
{
    while (descriptor_count > 0)
        MUST(GrB_Descriptor_free(&descriptors[--descriptor_count]));
}

output_types pick_output_types(void)
{
    output_types types = {.type = pick_type(), .mask_type = theme.type};
    if (is_user(theme.type) || !theme.aliasing)
        types.mask_type = pick(2) ? T_BOOL : pick_built_in_type();
    if (pick(5) < 2)
        types.accumulator = pick_function(ACCUMULATOR, "accumulator");
    return types;
}

output draw_masked_output(output_types types, shape form, shape mask_form, bool transpose_first,
                          bool transpose_second)
{
    static operand no_mask;
    output out = {.M = &no_mask, .accumulator = binary_handle(types.accumulator)};
    out.rule.accumulator = types.accumulator;
    out.C = draw(5) ? draw_operand("C", types.type, form) : empty_operand("C", types.type, form);
    if (draw(5) < 3) {
        out.M = draw_mask(types.mask_type, mask_form);
        out.rule.mask = &out.M->content;
    }
    out.rule.complemented = draw(out.rule.mask ? 3 : 25) == 0;
    out.rule.structural = draw(out.rule.mask ? 2 : 8) == 0;
    out.rule.replace = draw(3) == 0;
    out.descriptor = descriptor_for(out.rule, transpose_first, transpose_second);
    if (draw(8) == 0)
        keep_duplicate(out.C);
    return out;
}

output draw_output(shape form, bool transpose_first, bool transpose_second)
{
    return draw_masked_output(pick_output_types(), form, form, transpose_first, transpose_second);
}

void expect_written(output out, dense T)
{
    out.C->content = model_write(out.C->content, out.rule, T);
}

dense input(const operand *A, bool transpose)
{
    return transpose ? model_transpose(A->content) : A->content;
}

scalar scalar_argument(const char *name, value x)
{
    const bool has_c_form = x.type == T_INT64 || x.type == T_FP64 || is_user(x.type);
    const bool as_object = !has_c_form || draw(3) == 0;
    say("\n  %s: %s %s ", name, type_name(x.type), as_object ? "GrB_Scalar" : "value");
    say_value(x);
    const type_code type = x.type == ABSENT ? theme.type : x.type;
    return (scalar){x, as_object ? scalar_holding(x, type)->scalar : NULL};
}
