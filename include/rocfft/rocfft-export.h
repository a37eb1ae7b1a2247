/* How the declarations of rocfft.h cross the library's boundary. */
#ifndef ROCFFT_EXPORT_H
#define ROCFFT_EXPORT_H

#define ROCFFT_EXPORT __attribute__((visibility("default")))

/* In C an enumeration holds any int. This makes C++ agree, so that bad values can be refused. */
#if defined(__cplusplus) && __cplusplus >= 201103L
#define ROCFFT_ENUM_BASE : int
#else
#define ROCFFT_ENUM_BASE
#endif

#endif
