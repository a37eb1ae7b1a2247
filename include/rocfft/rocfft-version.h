/* The release of rocFFT whose interface Stockade provides. */
#ifndef ROCFFT_VERSION_H
#define ROCFFT_VERSION_H

#define rocfft_version_major 1
#define rocfft_version_minor 0
#define rocfft_version_patch 40
#define rocfft_version_tweak 0

#endif
