/* How the declarations of hipfft.h cross the library's boundary. */
#ifndef HIPFFT_EXPORT_H
#define HIPFFT_EXPORT_H

#define HIPFFT_EXPORT __attribute__((visibility("default")))

/* In C an enumeration holds any int. This makes C++ agree, so that bad values can be refused. */
#if defined(__cplusplus) && __cplusplus >= 201103L
#define HIPFFT_ENUM_BASE : int
#else
#define HIPFFT_ENUM_BASE
#endif

#endif
