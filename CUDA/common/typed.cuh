// The items of a typed form, for general.cuh. It serves a product over plus.times or min.plus that
// casts nothing, has no mask, and whose factors are sparse or full. Knowing that much, it takes
// little longer than a special kernel.
//
// An operand that is not read counts as the multiplier's identity, which gives FIRST, SECOND and
// plus.pair too. Signed and unsigned integers share a form.
#ifndef DIO_TYPED_CUH
#define DIO_TYPED_CUH

constexpr bool DIO_ADDS_UP = DIO_OWN_FORM < DIO_MIN_FORMS;
constexpr int DIO_OWN_TYPE = (DIO_OWN_FORM - DIO_PLUS_FORMS) % DIO_TYPED_TYPES;

using dio_own_type =
    dio_either<DIO_OWN_TYPE == DIO_TYPED_FP32, float,
               dio_either<DIO_OWN_TYPE == DIO_TYPED_FP64, double,
                          dio_either<DIO_OWN_TYPE == DIO_TYPED_INT32, uint32_t, uint64_t>>>;

template <int ITEM>
struct dio_typed_layout : dio_general_layout<ITEM> {
    using Value = dio_own_type;

    static __device__ bool has(int flags)
    {
        if (ITEM == DIO_ITEM_MaskMatrix)
            return flags & (DIO_FULL | DIO_LAYOUT_ISO);
        const int never = ITEM == DIO_ITEM_Target ? DIO_LAYOUT_ISO : DIO_BITMAP | DIO_HYPERSPARSE;
        return dio_general_layout<ITEM>::has(flags & ~never);
    }
};

template <int ITEM>
struct dio_typed_function : dio_general_function<ITEM, DIO_BINARY_FORMULA> {
    using Z = dio_own_type;

    static constexpr __device__ bool reads_positions()
    {
        return false;
    }

    static __device__ Z call(Z x, Z y, dio_place, dio_place)
    {
        const dio_function_facts &facts = dio_facts.functions[ITEM];
        const Z identity = DIO_ADDS_UP ? Z(1) : -Z(0);
        x = facts.x_code != DIO_NONE ? x : identity;
        y = facts.y_code != DIO_NONE ? y : identity;
        return DIO_ADDS_UP ? x * y : x + y;
    }
};

struct Add {
    using Z = dio_own_type;

    // clang-format off
    static constexpr __device__ bool is_any()       { return false; }
    static constexpr __device__ bool is_plus()      { return DIO_ADDS_UP; }
    static constexpr __device__ bool has_terminal() { return false; } // so no sum stops early
    static constexpr __device__ bool is_terminal(Z) { return false; }
    // clang-format on

    static __device__ Z neutral()
    {
        return dio_same_bits<Z>(dio_facts.monoid.neutral);
    }

    static __device__ Z apply(Z x, Z y)
    {
        if (DIO_ADDS_UP)
            return x + y;
        if (dio_is_float<Z>)
            return x != x || y < x ? y : x;
        // With its top bit flipped, a signed integer compares as an unsigned one.
        const int code = dio_facts.types[DIO_MONOID_TYPE].code;
        const Z flip = code <= DIO_INT64 ? Z(1ul << (DIO_BITS(Z) - 1)) : 0;
        return Z(y + flip) < Z(x + flip) ? y : x;
    }
};

#define DIO_DEFINE_MATRIX(Name) using Name = dio_matrix<dio_typed_layout<DIO_ITEM_##Name>>;
#define DIO_DEFINE_FUNCTION(Name, kinds) using Name = dio_typed_function<DIO_ITEM_##Name>;

#endif
