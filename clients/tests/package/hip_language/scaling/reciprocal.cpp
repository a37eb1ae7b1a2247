#ifdef __CUDACC__
#error "a source with no device code belongs to the C++ compiler"
#endif

float reciprocal(int count) { return 1.0F / static_cast<float>(count); }
