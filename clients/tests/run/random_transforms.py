"""What the tests through Python's frameworks share. A test exits with 77 if it cannot run."""
import importlib
import random
import sys


def need(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        skip(f"no {name}")


def skip(reason):
    print(reason)
    sys.exit(77)


np = need("numpy")
generator = np.random.default_rng(23)


def noise(shape, dtype):
    values = generator.standard_normal(shape)
    if np.issubdtype(dtype, np.complexfloating):
        values = values + 1j * generator.standard_normal(shape)
    return values.astype(dtype)


def assert_close(actual, expected, tolerance, what=""):
    assert actual.shape == expected.shape, what
    error = np.linalg.norm((actual - expected).ravel()) / np.linalg.norm(expected.ravel())
    assert error < tolerance, f"{what}: error {error}"


def check_random_transforms(count, transform):
    """`transform(name, array, slices, order, axes)` is to return, as a NumPy array, what
    `numpy.fft.<name>(array[slices].transpose(order), axes=axes)` does."""
    draw = random.Random(23)
    for _ in range(count):
        name = draw.choice(["fftn", "ifftn", "rfftn", "irfftn"])
        double = draw.random() < 0.3
        rank = draw.randint(1, 4)
        shape = [draw.randint(2, (5000, 200, 40, 14)[rank - 1]) for _ in range(rank)]
        axes = draw.sample(range(rank), draw.randint(1, min(rank, 3)))
        if name == "irfftn":
            view = np.fft.rfftn(noise(shape, np.float64), axes=axes)
            # Only the spectrum of an even length is Hermitian for the length that irfftn assumes.
            view = np.fft.rfftn(np.fft.irfftn(view, axes=axes), axes=axes)
        else:
            view = noise(shape, np.float64 if name == "rfftn" else np.complex128)
        if not double:
            view = view.astype(np.float32 if name == "rfftn" else np.complex64)

        order = draw.sample(range(rank), rank) if draw.random() < 0.5 else list(range(rank))
        unordered = view.transpose(np.argsort(order))
        slices = tuple(slice(draw.choice([0, 0, 2]), None, draw.choice([1, 1, 2])) for _ in shape)
        room = [s.start + s.step * n for s, n in zip(slices, unordered.shape)]
        array = np.full(room, np.nan, view.dtype)
        array[slices] = unordered

        expected = getattr(np.fft, name)(view.astype(np.result_type(view, np.float64)), axes=axes)
        assert_close(transform(name, array, slices, order, axes), expected,
                     1e-14 if double else 1e-6, f"{name} {shape} {slices} {order} {axes}")
