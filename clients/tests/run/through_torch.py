"""PyTorch's transforms, for `stockade-run python3 through_torch.py`."""
import unittest

from random_transforms import assert_close, check_random_transforms, need, noise, np, skip

torch = need("torch")
if not torch.cuda.is_available():
    skip("no device")


def on_device(array):
    return torch.from_numpy(array).cuda()


def on_host(tensor):
    return tensor.detach().cpu().resolve_conj().numpy()


class Torch(unittest.TestCase):
    def test_random_transforms(self):
        def transform(name, array, slices, order, axes):
            view = on_device(array)[slices].permute(order)
            return on_host(getattr(torch.fft, name)(view, dim=axes))
        check_random_transforms(300, transform)

    def test_gradients(self):
        real = on_device(noise((3, 5, 6), np.float64)).requires_grad_()
        spectrum = on_device(noise((2, 7), np.complex128)).requires_grad_()
        self.assertTrue(torch.autograd.gradcheck(torch.fft.rfft2, real))
        self.assertTrue(torch.autograd.gradcheck(torch.fft.irfft, spectrum))
        self.assertTrue(torch.autograd.gradgradcheck(torch.fft.fft2, spectrum))

    def test_stft_and_back(self):
        audio = noise((3, 8000), np.float32)
        window = torch.hann_window(400, device="cuda")
        frames = np.lib.stride_tricks.sliding_window_view(audio, 400, axis=1)[:, ::160]
        expected = np.fft.rfft(frames * on_host(window).astype(np.float64)).swapaxes(1, 2)
        actual = torch.stft(on_device(audio), 400, 160, window=window, center=False,
                            return_complex=True)
        assert_close(on_host(actual), expected, 1e-6)
        centred = torch.stft(on_device(audio), 400, 160, window=window, return_complex=True)
        assert_close(on_host(torch.istft(centred, 400, 160, window=window)), audio, 1e-6)

    def test_half(self):
        field = noise((5, 32, 64), np.float16)
        spectrum = torch.fft.rfft2(on_device(field), norm="ortho")
        self.assertEqual(spectrum.dtype, torch.complex32)
        expected = np.fft.rfft2(field.astype(np.float64), norm="ortho")
        assert_close(on_host(spectrum.to(torch.complex64)), expected, 2e-3)
        assert_close(on_host(torch.fft.irfft2(spectrum, norm="ortho").float()),
                     field.astype(np.float64), 2e-3)

    def test_graph_capture(self):
        for shape in (6, 360), (1, 100003):
            signal = on_device(noise(shape, np.float32))
            graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph):
                spectrum = torch.fft.rfft(signal)
            for _ in range(2):
                values = noise(shape, np.float32)
                signal.copy_(on_device(values))
                graph.replay()
                assert_close(on_host(spectrum), np.fft.rfft(values.astype(np.float64)), 1e-6)
                torch.backends.cuda.cufft_plan_cache.clear()


unittest.main()
