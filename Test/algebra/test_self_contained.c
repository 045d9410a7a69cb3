/* Which C definitions may leave the host. */
#include "algebra/self_contained.h"
#include "core/arithmetic.h"
#include "support/support.h"

#include <stdio.h>

LIBRARY_SUITE(self_contained);

#define PAIR "typedef struct { double weight; int64_t vertex; } T;"
#define BODY(...) "void f(double *z, const T *x) { " __VA_ARGS__ " }"
#define UNTYPED_BODY(...) "void f(void *z, const void *x) { " __VA_ARGS__ " }"

static void never_called(void *z, const void *x)
{
    (void)z, (void)x;
}

/* The objection to a unary operator `f` on a type `T`, or "". */
static const char *objection_to(const char *type_text, const char *operator_text)
{
    static char objection[DIO_OBJECTION_CAPACITY];
    GrB_Type type = NULL;
    GrB_UnaryOp op = NULL;
    OK(GxB_Type_new(&type, 16, "T", type_text));
    OK(GxB_UnaryOp_new(&op, never_called, GrB_FP64, type, "f", operator_text));
    const char *why = dio_why_host_only((const dio_operator *)op);
    snprintf(objection, sizeof objection, "%s", why ? why : "");
    OK(GrB_UnaryOp_free(&op));
    OK(GrB_Type_free(&type));
    return objection;
}

static const struct {
    const char *type, *text;
} ordinary[] = {
    {PAIR, BODY("*z = x->weight * x->weight + 1.5e-3 * (x->vertex & 0xff);")},
    {PAIR, BODY("(*z) = fmax(log1p(fabs(x->weight)), -INFINITY) + sqrtf(.5f) + abs(-1);")},
    {PAIR, BODY("const T a = *x, *b = &a; /* extern */ *z = b->weight; // static\n")},
    {PAIR, BODY("T t = (T){.weight = 1}; *z = t.weight * *z * (double)sizeof(T *);")},
    {PAIR, BODY("*z = 0; for (int k = 0, n = 3; k < n; k++) { if (k && x) *z += k; }")},
    {PAIR, BODY("switch (x->vertex) { case '}': *z = 1; break; default: *z = 2; }")},
    {PAIR, BODY("static const double table[2][2] = {{1, 2}, {3, 4}}; *z = table[1][x->vertex];")},
    {PAIR, BODY("uint64_t bits; memcpy(&bits, &x->weight, sizeof bits); *z = bits;")},
    {PAIR, BODY("*z = *(const uint64_t *)&x->weight + ((const char *)(x + 0))[1];")},
    {PAIR, UNTYPED_BODY("*(double *)z = ((const T *)x)->weight;")},
    {PAIR, UNTYPED_BODY("const T *in = (const T *)(x); *((double *)(void *)z) = in->weight;")},
    {PAIR, "const double half = 0.5; enum { TWO = 2, THREE };\n"
           "static inline double scaled(const double v[], int k) { return v[k] * half * TWO; }\n"
           "void f(double *restrict z, const T *restrict x);\n"
           "void f(double *restrict z, const T *restrict x) { *z = scaled(&x->weight, 0); };"},
    {"typedef struct tagged { union { float f; unsigned u : 3; } as[2]; char name[8]; } T;",
     BODY("T t; const char *from = \"a \\\" extern\"; char *to = t.name;"
          "while ((*to++ = *from++)); *z = x->as[1].u;")},
    {"typedef int32_t T[4];", BODY("*z = (*x)[3];")},
};

Test(self_contained, ordinary_definitions_may_leave_the_host)
{
    for (int k = 0; k < DIO_LENGTH(ordinary); k++)
        cr_expect_str_empty(objection_to(ordinary[k].type, ordinary[k].text), "%s: %s",
                            ordinary[k].text, objection_to(ordinary[k].type, ordinary[k].text));
}

static const struct {
    const char *type, *text, *words;
} host_only[] = {
    {PAIR, "extern double alpha;" BODY("*z = alpha;"), "not define, at `extern double alpha"},
    {PAIR, BODY("extern double alpha; *z = alpha;"), "does not define"},
    {PAIR, "extern const double alpha;" BODY("*z = alpha;"), "does not define"},
    {PAIR, BODY("*z = alpha;"), "does not define, at `alpha"},
    {PAIR, BODY("{ double alpha = 1; } *z = alpha;"), "does not define"},
    {PAIR, BODY("*z = rand();"), "does not define"},
    {PAIR, BODY("*z = clock();"), "does not define"},
    {PAIR, BODY("printf(\"called\");"), "does not define"},
    {PAIR, BODY("__asm__(\"\");"), "does not define"},
    {PAIR, "double look_up(int64_t);" BODY("*z = look_up(x->vertex);"), "does not define"},
    {PAIR, "int g(int n) { return n ? g(n - 1) : 0; }" BODY("*z = g(9);"), "does not define"},

    {PAIR, "double alpha = 3;" BODY("*z = alpha;"), "global variable, at `alpha"},
    {PAIR, "const double alpha;" BODY("*z = alpha;"), "global variable"},
    {PAIR, "const double *table = 0;" BODY("*z = *table;"), "global variable"},
    {PAIR, BODY("static int calls = 0; *z = calls++;"), "global variable"},
    {PAIR, BODY("int static calls; *z = calls++;"), "global variable"},
    {PAIR "int calls;", BODY("*z = calls;"), "global variable"},

    {"typedef struct { uint64_t *parent; } T;", BODY("*z = x->parent[0];"), "keeps a pointer"},
    {"typedef struct { struct { double w; } *best; } T;", BODY("*z = 1;"), "keeps a pointer"},
    {"typedef double *T;", BODY("*z = **x;"), "keeps a pointer"},
    {"typedef struct { double (*g)(void); } T;", BODY("*z = x->g();"), "not plain enough"},
    {PAIR, UNTYPED_BODY("*(double *)z = **(double *const *)x;"), "keeps a pointer"},
    {PAIR, BODY("union { int64_t n; double *p; } u = {x->vertex}; *z = *u.p;"), "keeps a pointer"},
    {PAIR, BODY("double *p[1]; memcpy(p, x, 8); *z = **p;"), "keeps a pointer"},
    {PAIR, BODY("double *p; memcpy(&p, x, 8); *z = *p;"), "address of a pointer"},
    {PAIR, BODY("memcpy(&(x), x, 8); *z = x->weight;"), "address of a pointer"},
    {"typedef double T[2];", "void f(double *z, T x) { memcpy(&x, x, 8); *z = *x; }", "address of"},

    {PAIR, BODY("*z = *(double *)x->vertex;"), "casts to a pointer"},
    {PAIR, BODY("*z = *(double *)(x)->vertex;"), "casts to a pointer"},
    {PAIR, BODY("*z = *(double *)(uint64_t)x->weight;"), "casts to a pointer"},
    {PAIR, BODY("const int64_t *p = &x->vertex; *z = *(double *)p[0];"), "casts to a pointer"},
    {PAIR, BODY("const int64_t *p = &x->vertex; *z = *(double *)*p;"), "casts to a pointer"},
    {PAIR, BODY("*z = *(double *)(x ? x->vertex : 0);"), "casts to a pointer"},
    {PAIR, BODY("*z = ((double *)0x7f0012345678)[x->vertex];"), "casts to a pointer"},
    {PAIR, BODY("*z = (*(double (*)[2])x->vertex)[0];"), "not plain enough"},
    {PAIR, BODY("int64_t n = x->vertex; { int64_t z = n; n = *(int *)z; }"), "not plain enough"},

    {PAIR, "#define SHARED extern\nSHARED double alpha;" BODY("*z = alpha;"), "directive"},
    {PAIR, BODY("\n#define AT(n) *(double *)n\n*z = AT(x->vertex);"), "not plain enough"},
    {PAIR, BODY("double alpha = 1; // \\\n{\n*z = alpha; }"), "not plain enough"},
    {PAIR, BODY("long double wide = x->weight; *z = wide;"), "long double"},
    {PAIR, "void g(double *z, const T *x) { *z = x->weight; }", "does not define the function"},
};

Test(self_contained, definitions_that_could_reach_host_state_stay_and_say_why)
{
    for (int k = 0; k < DIO_LENGTH(host_only); k++) {
        const char *objection = objection_to(host_only[k].type, host_only[k].text);
        cr_expect(strstr(objection, host_only[k].words), "%s: \"%s\"", host_only[k].text,
                  objection);
    }
}

Test(self_contained, text_that_is_cut_short_or_nested_without_end_stays)
{
    char text[4096];
    for (int k = 0; k < DIO_LENGTH(ordinary); k++) {
        const int whole = (int)(strrchr(ordinary[k].text, '}') - ordinary[k].text);
        for (int length = 0; length <= whole; length++) {
            snprintf(text, sizeof text, "%.*s", length, ordinary[k].text);
            cr_assert_str_not_empty(objection_to(ordinary[k].type, text), "%s", text);
        }
    }
    static const char *const openers[] = {"(", "{", "[", "struct {", "(char *)", "(int["};
    for (int k = 0; k < DIO_LENGTH(openers); k++) {
        char *end = stpcpy(text, "void f(double *z, const T *x) {");
        while (end < text + sizeof text - 16)
            end = stpcpy(end, openers[k]);
        cr_assert_str_not_empty(objection_to(PAIR, text));
    }
}
