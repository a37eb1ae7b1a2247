"""CuPy's transforms, for `stockade-run python3 through_cupy.py`."""
import unittest

from random_transforms import assert_close, check_random_transforms, need, noise, np, skip

cupy = need("cupy")
if not cupy.cuda.is_available():
    skip("no device")

LOAD = """
__device__ float2 weigh(void* in, unsigned long long i, void* weights, void*) {
  const float2 x = static_cast<float2*>(in)[i];
  const float w = static_cast<float*>(weights)[i];
  return make_float2(w * x.x, w * x.y);
}"""
STORE = """
__device__ void conjugate(void* out, unsigned long long i, float2 x, void*, void*) {
  static_cast<float2*>(out)[i] = make_float2(x.x, -x.y);
}"""


class Cupy(unittest.TestCase):
    def test_random_transforms(self):
        def transform(name, array, slices, order, axes):
            view = cupy.asarray(array)[slices].transpose(order)
            return getattr(cupy.fft, name)(view, axes=axes).get()
        check_random_transforms(300, transform)

    def test_callbacks(self):
        if int(cupy.__version__.split(".")[0]) < 14:
            self.skipTest("this CuPy links its callbacks to a static cuFFT")
        signal, weights = noise((7, 360), np.complex64), noise((7, 360), np.float32)
        on_device = cupy.asarray(weights)
        with cupy.fft.config.set_cufft_callbacks(
                cb_load=LOAD, cb_load_name="weigh", cb_load_data=on_device.data,
                cb_store=STORE, cb_store_name="conjugate", cb_ver="jit"):
            actual = cupy.fft.fft(cupy.asarray(signal)).get()
        assert_close(actual, np.fft.fft(signal * weights.astype(np.float64)).conj(), 1e-6)

    def test_several_devices(self):
        for shape in (1, 4096), (5, 360):
            signal = noise(shape, np.complex64)
            plan = cupy.cuda.cufft.Plan1d(shape[1], cupy.cuda.cufft.CUFFT_C2C, shape[0],
                                          devices=[0, 0])
            spectrum = cupy.empty(shape, np.complex64)
            plan.fft(cupy.asarray(signal), spectrum, cupy.cuda.cufft.CUFFT_FORWARD)
            assert_close(spectrum.get(), np.fft.fft(signal.astype(np.complex128)), 1e-6)


unittest.main()
