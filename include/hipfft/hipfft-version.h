/* The release of hipFFT whose interface Stockade provides. */
#ifndef HIPFFT_VERSION_H_
#define HIPFFT_VERSION_H_

#define hipfftVersionMajor 1
#define hipfftVersionMinor 0
#define hipfftVersionPatch 26
#define hipfftVersionTweak 0

#endif
