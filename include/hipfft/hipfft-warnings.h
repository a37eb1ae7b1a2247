/* Macros that silence a compiler's warnings. AMD's hipfft.h defines them, and programs use them.
 * Any that a program has defined already is left alone. */
#ifndef HIPFFT_WARNINGS_H_
#define HIPFFT_WARNINGS_H_

#define HIPFFT_PRAGMA(words) _Pragma(#words)

/* nvcc has warnings of its own, besides those of the host's compiler. */
#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#define HIPFFT_NVCC_PRAGMA(words) _Pragma(#words)
#else
#define HIPFFT_NVCC_PRAGMA(words)
#endif

#ifndef DO_PRAGMA
#define DO_PRAGMA(words) _Pragma(#words)
#endif

#ifndef DISABLE_WARNING_PUSH
#define DISABLE_WARNING_PUSH \
  HIPFFT_PRAGMA(GCC diagnostic push) HIPFFT_NVCC_PRAGMA(nv_diagnostic push)
#endif

#ifndef DISABLE_WARNING_POP
#define DISABLE_WARNING_POP HIPFFT_PRAGMA(GCC diagnostic pop) HIPFFT_NVCC_PRAGMA(nv_diagnostic pop)
#endif

#ifndef DISABLE_WARNING
#define DISABLE_WARNING(flag) HIPFFT_PRAGMA(GCC diagnostic ignored #flag)
#endif

#ifndef DISABLE_WARNING_DEPRECATED_DECLARATIONS
#define DISABLE_WARNING_DEPRECATED_DECLARATIONS \
  _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#endif

#ifndef DISABLE_WARNING_RETURN_TYPE
#define DISABLE_WARNING_RETURN_TYPE                   \
  _Pragma("GCC diagnostic ignored \"-Wreturn-type\"") \
      HIPFFT_NVCC_PRAGMA(nv_diag_suppress implicit_return_from_non_void_function)
#endif

#endif
