"""JAX's transforms, for `stockade-run python3 through_jax.py`."""
import os
import unittest

from random_transforms import assert_close, check_random_transforms, need, noise, np, skip

os.environ.update(XLA_PYTHON_CLIENT_PREALLOCATE="false", JAX_ENABLE_X64="true")
jax = need("jax")
if jax.default_backend() != "gpu":
    skip("no device")


class Jax(unittest.TestCase):
    def test_random_transforms(self):
        def transform(name, array, slices, order, axes):
            function = getattr(jax.numpy.fft, name)
            compiled = jax.jit(lambda x: function(x[slices].transpose(order), axes=axes))
            return np.asarray(compiled(array))
        check_random_transforms(60, transform)

    def test_gradient(self):
        # By Parseval's theorem the energy is n times the sum of the squares.
        signal = noise((4, 250), np.float32)
        gradient = jax.grad(lambda x: (abs(jax.numpy.fft.fft(x)) ** 2).sum())(signal)
        assert_close(np.asarray(gradient), 2 * 250 * signal, 1e-6)


unittest.main()
