// nvJitLink under its plain names. Its header would call names that hold the toolkit's minor
// version, which an older copy lacks; and PyTorch and JAX load copies of their own before we do.
#pragma once

#define NVJITLINK_NO_INLINE
#include <nvJitLink.h>

extern "C" {
nvJitLinkResult nvJitLinkCreate(nvJitLinkHandle* linker, uint32_t count, const char** options);
nvJitLinkResult nvJitLinkDestroy(nvJitLinkHandle* linker);
nvJitLinkResult nvJitLinkAddData(nvJitLinkHandle linker, nvJitLinkInputType kind, const void* data,
                                 size_t bytes, const char* name);
nvJitLinkResult nvJitLinkComplete(nvJitLinkHandle linker);
nvJitLinkResult nvJitLinkGetLinkedCubinSize(nvJitLinkHandle linker, size_t* bytes);
nvJitLinkResult nvJitLinkGetLinkedCubin(nvJitLinkHandle linker, void* cubin);
nvJitLinkResult nvJitLinkGetErrorLogSize(nvJitLinkHandle linker, size_t* bytes);
nvJitLinkResult nvJitLinkGetErrorLog(nvJitLinkHandle linker, char* log);
}
