// Defines every item of a variant so that it reads dio_facts at run time. A general kernel is this
// file and then the same text as the special one. All threads see the same facts, so no branch on
// them divides a warp.
#ifndef DIO_GENERAL_CUH
#define DIO_GENERAL_CUH

// A typed form is the compact one with the changes of typed.cuh.
#if DIO_GENERAL > 2
constexpr int DIO_OWN_FORM = DIO_GENERAL;
#define DIO_TYPED
#undef DIO_GENERAL
#define DIO_GENERAL 1
#endif

#include "common/formulas.cuh"
#include "common/matrix.cuh"

__constant__ dio_variant_facts dio_facts = {};

// Hides from nvcc that a fact is the same at each reading. Otherwise it copies a loop for every
// combination of the facts that the loop tests, which can take many minutes.
__device__ inline int dio_fact(int fact)
{
#ifdef __CUDACC__
    asm volatile("" : "+r"(fact));
#endif
    return fact;
}

// ---- Values ----

// A value of whatever type the item has. In memory it takes that type's size, as in a special
// kernel, so the two kinds of kernel can share any array.
template <int ITEM>
struct dio_general_value {
    dio_bits bits;

    static __device__ int code()
    {
        return dio_fact(dio_facts.types[ITEM].code);
    }

    static __device__ int size()
    {
        return dio_fact(dio_facts.types[ITEM].size);
    }

    static __device__ bool is_floating()
    {
        return code() == DIO_FP32 || code() == DIO_FP64;
    }

    static __device__ bool is_signed()
    {
        return code() >= DIO_INT8 && code() <= DIO_INT64;
    }

    // A client's array of these may be aligned only as a float is.
    static __device__ bool is_in_halves()
    {
        return DIO_GENERAL == DIO_COMPLETE && code() == DIO_FC32;
    }

    static __device__ dio_general_value load(const void *array, int64_t k)
    {
        const unsigned size = dio_general_value::size();
        const char *bytes = static_cast<const char *>(array) + k * size;
        dio_general_value value = {};
        if (is_in_halves())
            value.bits = dio_to_bits(*reinterpret_cast<const GxB_FC32_t *>(bytes));
        else if (size >= 8)
            value.bits.words[0] = *reinterpret_cast<const uint64_t *>(bytes);
        else if (size == 4)
            value.bits.words[0] = *reinterpret_cast<const uint32_t *>(bytes);
        else
            value.bits.words[0] = size == 1 ? *reinterpret_cast<const uint8_t *>(bytes)
                                            : *reinterpret_cast<const uint16_t *>(bytes);
        if (DIO_GENERAL == DIO_COMPLETE && size == 16)
            value.bits.words[DIO_GENERAL - 1] = reinterpret_cast<const uint64_t *>(bytes)[1];
        return value;
    }

    __device__ void store(void *array, int64_t k) const
    {
        const unsigned size = dio_general_value::size();
        char *bytes = static_cast<char *>(array) + k * size;
        if (is_in_halves())
            *reinterpret_cast<GxB_FC32_t *>(bytes) = dio_from_bits<GxB_FC32_t>(bits);
        else if (size >= 8)
            *reinterpret_cast<uint64_t *>(bytes) = bits.words[0];
        else if (size == 4)
            *reinterpret_cast<uint32_t *>(bytes) = (uint32_t)bits.words[0];
        else if (size == 1)
            *reinterpret_cast<uint8_t *>(bytes) = (uint8_t)bits.words[0];
        else
            *reinterpret_cast<uint16_t *>(bytes) = (uint16_t)bits.words[0];
        if (DIO_GENERAL == DIO_COMPLETE && size == 16)
            reinterpret_cast<uint64_t *>(bytes)[1] = bits.words[DIO_GENERAL - 1];
    }
};

template <int ITEM>
constexpr bool dio_is_general<dio_general_value<ITEM>> = true;

template <typename To, typename From>
__device__ inline To dio_general_cast(From x)
{
    if constexpr (dio_is_general<To>)
        return {dio_convert(x.bits, From::code(), To::code())};
    else
        return dio_from_bits<To>(dio_convert(x.bits, From::code(), dio_code_of<To>));
}

// ---- Matrices and numbers ----

template <int ITEM>
struct dio_general_layout {
    using Value = dio_general_value<ITEM>;
    using Index = dio_either<DIO_GENERAL == DIO_COMPLETE, int64_t, int32_t>;
    static constexpr bool is_always_iso = false;

    static __device__ bool has(int flags)
    {
        return dio_fact(dio_facts.layouts[ITEM]) & flags &
               (sizeof(Index) == 8 ? ~0 : ~DIO_LAYOUT_WIDE);
    }
};

template <int ITEM>
struct dio_general_number {
    __device__ operator int() const
    {
        return dio_fact(dio_facts.numbers[ITEM]);
    }
};

// ---- Functions ----

template <int ITEM, int KINDS>
struct dio_general_function {
    using Z = dio_general_value<DIO_FIRST_RESULT_TYPE + ITEM>;

    static __device__ const dio_function_facts &facts()
    {
        return dio_facts.functions[ITEM];
    }

    static __device__ bool exists()
    {
        return dio_fact(facts().exists);
    }

    static __device__ bool reads_x()
    {
        return dio_fact(facts().x_code) != DIO_NONE;
    }

    static __device__ bool reads_y()
    {
        return dio_fact(facts().y_code) != DIO_NONE;
    }

    static __device__ bool reads_positions()
    {
        return dio_fact(facts().reads_positions);
    }

    // FIRST and SECOND, which most products use, need no call.
    template <typename X, typename Y>
    static __device__ Z call(X x, Y y, dio_place at_x, dio_place at_y)
    {
        if (dio_fact(facts().copied_x) == X::code())
            return {x.bits};
        if (dio_fact(facts().copied_y) == Y::code())
            return {y.bits};
        if (reads_positions())
            return {evaluate<true>(x.bits, X::code(), y.bits, Y::code(),
                                   facts().reads_y_position ? at_y : at_x)};
        return {evaluate<false>(x.bits, X::code(), y.bits, Y::code(), {})};
    }

    template <bool POSITIONAL>
    static __device__ __noinline__ dio_bits evaluate(dio_bits x, int x_code, dio_bits y, int y_code,
                                                     dio_place at)
    {
        if (reads_x())
            x = dio_convert(x, x_code, facts().x_code);
        if (reads_y())
            y = dio_convert(y, y_code, facts().y_code);
        if (POSITIONAL && facts().transposed)
            at = {at.j, at.i};
        return dio_formula<KINDS, POSITIONAL>(facts().formula, facts().swapped ? y : x,
                                              facts().swapped ? x : y, at.i, at.j);
    }
};

struct dio_general_monoid {
    using Z = dio_general_value<DIO_MONOID_TYPE>;

    static __device__ bool is_any()
    {
        return dio_fact(dio_facts.monoid.is_any);
    }

    static __device__ bool is_plus()
    {
        return dio_fact(dio_facts.monoid.is_plus);
    }

    static __device__ bool has_terminal()
    {
        return dio_fact(dio_facts.monoid.has_terminal);
    }

    static __device__ Z neutral()
    {
        return dio_same_bits<Z>(dio_facts.monoid.neutral);
    }

    static __device__ bool is_terminal(Z z)
    {
        return is_any() || dio_same_bytes(z, dio_same_bits<Z>(dio_facts.monoid.terminal));
    }

    // The commonest sums need no call.
    static __device__ Z apply(Z x, Z y)
    {
        if (dio_fact(dio_facts.monoid.formula) == DIO_FORMULA_PLUS_FP32)
            return {dio_to_bits(dio_from_bits<float>(x.bits) + dio_from_bits<float>(y.bits))};
        if (dio_fact(dio_facts.monoid.formula) == DIO_FORMULA_PLUS_FP64)
            return {dio_to_bits(dio_from_bits<double>(x.bits) + dio_from_bits<double>(y.bits))};
        return {evaluate(x.bits, y.bits)};
    }

    static __device__ __noinline__ dio_bits evaluate(dio_bits x, dio_bits y)
    {
        return dio_formula<DIO_MONOID_KINDS(DIO_GENERAL), false>(dio_facts.monoid.formula, x, y, 0,
                                                                 0);
    }
};

// ---- The items ----

#ifdef DIO_TYPED
#include "common/typed.cuh"
#else
using Add = dio_general_monoid;
#define DIO_DEFINE_MATRIX(Name) using Name = dio_matrix<dio_general_layout<DIO_ITEM_##Name>>;
#define DIO_DEFINE_FUNCTION(Name, kinds) using Name = dio_general_function<DIO_ITEM_##Name, kinds>;
#endif
#define DIO_DEFINE_NUMBER(NAME) \
    static __device__ const dio_general_number<DIO_ITEM_##NAME> NAME = {};
DIO_GENERAL_MATRICES(DIO_DEFINE_MATRIX)
DIO_GENERAL_FUNCTIONS(DIO_DEFINE_FUNCTION)
DIO_GENERAL_NUMBERS(DIO_DEFINE_NUMBER)

#endif
